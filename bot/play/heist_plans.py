"""Preparing a heist: its locks from a file, a sample or pasted rows, the preview, and the export."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.play import limits
from bot.play.makes import check_make, make_for
from bot.play.showing import heist_cards, recap
from bot.play.visit import Outcome, Visit
from bot.rules.combination.difficulty import read_difficulty, write_difficulty
from bot.rules.heist import MOST_LOCKS, Heist, HeistRule, read_heist_rule
from bot.rules.heist_file import HeistFile, Row, read_heist, row_problem
from bot.rules.recap import Recap
from bot.rules.refusals import BadFile, BadOption, Refusal
from bot.rules.rulebook import Rulebook
from bot.rules.spec import CombinationDesign, LockSpec
from bot.rules.typed import NAME_LIMIT, Options, one_line, read_choice, read_text
from bot.rules.views import HeistPlan, spec_for_gm, spec_for_solo
from bot.store import heists, locks, makes, records
from bot.store.makes import Maker

NO_HEIST = "No heist is running in this channel. Start one with /heist start."


class Draft(Struct, frozen=True):
    name: str
    rule: HeistRule
    solo: bool
    difficulty: str
    sample: str
    file: HeistFile


def read_draft(options: Options, file: bytes | None, solo: bool, book: Rulebook) -> Draft:
    """Touches no database, so that a long file holds up nobody's transaction."""
    name = read_choice(options, "sample", book.samples)
    sample = book.samples[name] if name else None
    if sample and file is not None:
        raise BadOption("sample", "Give a file or a sample, not both.")
    rule = read_heist_rule(options, sample.alarm) if sample else read_heist_rule(options)
    if solo and rule.pace == "gm":
        raise BadOption("pace", "A solo heist has no GM to set the pace. Leave pace out.")
    typed = options.get("difficulty", "")
    difficulty = write_difficulty(read_difficulty(typed, book)) if one_line(typed) else ""
    source = sample.rows if sample else file
    read = HeistFile() if source is None else read_heist(source, book, difficulty=difficulty, solo=solo)
    title = read_text(options, "name", NAME_LIMIT) or (sample.title if sample else "The heist")
    return Draft(title, rule, solo, difficulty, name or "", read)


def save_draft(visit: Visit, draft: Draft) -> HeistPlan:
    check_none_running(visit)
    heists.delete_drafts(visit.db, visit.channel, visit.user)
    limits.check_stored(heists.count_of_gm(visit.db, visit.user) + 1, limits.HEISTS_A_USER, "heists")
    rows = draft.file.rows
    limits.check_room_to_store(visit, len(rows))
    heist = Heist(
        id=records.next_id(visit.db, "heists", visit.caller.interaction),
        place=visit.place,
        channel=visit.channel,
        gm=visit.user,
        solo=draft.solo,
        name=draft.name,
        rule=draft.rule,
        difficulty=draft.difficulty,
        sample=draft.sample,
        warnings=draft.file.warnings,
        waiting=len(rows),
    )
    settle_makes(visit, heist, rows, reserve=False)
    heists.save(visit.db, heist, visit.now)
    heists.add_waiting(visit.db, heist.id, visit.user, rows)
    return HeistPlan(heist, tuple(row.spec for row in rows))


def settle_makes(visit: Visit, heist: Heist, rows: Sequence[Row], *, reserve: bool) -> None:
    """A combination that any row gives its make holds from the heist's start, for earlier rows too."""
    problems = []
    for row in rows:
        design = row.spec.design
        if isinstance(design, CombinationDesign) and design.make and design.combination:
            try:
                (make_for if reserve else check_make)(visit, Maker(heist.gm, heist.place), design)
            except BadOption as fault:
                problems.append(row_problem(row.number, fault))
    if problems:
        raise BadFile(problems)


def check_none_running(visit: Visit) -> None:
    if heist := heists.running(visit.db, visit.channel):
        who = "Whoever started it, or an admin," if heist.solo else "Its GM"
        raise Refusal(
            f"A heist is already running here. {who} can finish it with /heist end. A thread can have its own."
        )


def running(visit: Visit) -> Heist:
    heist = heists.running(visit.db, visit.channel)
    if heist is None:
        raise Refusal(NO_HEIST)
    return heist


def open_to_additions(visit: Visit) -> Heist:
    heist = running(visit)
    if not runs(visit, heist):
        raise Refusal("Only whoever runs this heist can add locks to it.")
    return heist


def add_rows(visit: Visit, heist_id: int, text: str) -> tuple[HeistPlan, Outcome]:
    heist = open_to_additions(visit)
    if heist.id != heist_id:
        raise Refusal("The heist that this form was for has ended.")
    read = read_heist(text, visit.book, difficulty=heist.difficulty, solo=heist.solo)
    if (total := heist.posted + heist.waiting + len(read.rows)) > MOST_LOCKS:
        raise BadFile([f"That would make {total} locks. A heist has at most {MOST_LOCKS}."])
    limits.check_room_to_store(visit, len(read.rows))
    settle_makes(visit, heist, read.rows, reserve=True)
    heists.add_waiting(visit.db, heist.id, heist.gm, read.rows)
    heist = replace(heist, waiting=heist.waiting + len(read.rows), warnings=read.warnings)
    heists.save(visit.db, heist, visit.now)
    shown = HeistPlan(heist, ()) if heist.solo else _plan(visit, heist)
    return shown, Outcome(others=heist_cards(visit, heist))


def plan(visit: Visit, heist_id: int) -> HeistPlan:
    heist = stored(visit, heist_id)
    if not is_gm(visit, heist):
        raise Refusal("Only this heist's GM, and their co-GMs, can see the locks to come.")
    return _plan(visit, heist)


def export(visit: Visit) -> tuple[list[LockSpec], Recap]:
    heist = heists.latest(visit.db, visit.channel)
    if heist is None:
        raise Refusal("There has been no heist in this channel to export.")
    if not runs(visit, heist):
        raise Refusal("Only whoever runs this heist can export it.")
    posted = locks.of_heist(visit.db, heist.id)
    if heist.solo:
        specs = [spec for lock in posted if (spec := spec_for_solo(lock))]
    else:
        specs = [as_keyed_now(visit, lock.spec, lock.make_owner) for lock in posted] + list(_plan(visit, heist).specs)
    return specs, recap(visit, heist)


def as_keyed_now(visit: Visit, spec: LockSpec, owner: int | None) -> LockSpec:
    """With its make's present combination, which is the only one that a new heist would accept."""
    design = spec.design
    knows_make = visit.acts_for(owner)
    if isinstance(design, CombinationDesign) and design.make and owner and knows_make:
        make = makes.find(visit.db, Maker(owner, visit.place), design.make)
        spec = replace(spec, design=replace(design, combination=make.combination)) if make else spec
    return spec_for_gm(spec, knows_make=knows_make)


def is_gm(visit: Visit, heist: Heist) -> bool:
    """Or a co-GM. A solo heist has neither."""
    return not heist.solo and visit.acts_for(heist.gm)


def runs(visit: Visit, heist: Heist) -> bool:
    """As its GM, or as whoever started a solo heist."""
    return visit.user == heist.gm or is_gm(visit, heist)


def stored(visit: Visit, heist_id: int) -> Heist:
    heist = heists.load(visit.db, heist_id)
    if heist is None or heist.channel != visit.channel:
        raise Refusal("That heist is gone, or a newer preview has replaced it. /heist start makes another.")
    return heist


def _plan(visit: Visit, heist: Heist) -> HeistPlan:
    waiting = heists.waiting(visit.db, heist.id)
    return HeistPlan(heist, tuple(as_keyed_now(visit, each.row.spec, each.author) for each in waiting))
