"""A heist's story: its status, its recap and its export."""

from bot.cards import ids
from bot.cards.game import LOOKS, status_word
from bot.cards.heists.daily import daily_button, day_line, lines_to_paste
from bot.cards.heists.on_lock import map_button, meter
from bot.cards.heists.words import haul_words
from bot.cards.pages import paged
from bot.cards.parts import GOLD, GREEN, GREY, RED, Button, Card, Part, card, row
from bot.cards.text import commas, counted, dotted, escape, lines, name_of, small
from bot.rules import events
from bot.rules.events import Person
from bot.rules.heist.recap import LockStory, Recap
from bot.rules.heist.state import Verdict, Why
from bot.rules.heist.tally import Tally
from bot.rules.status import OPENED

_VERDICTS: dict[Verdict | None, tuple[str, str, int]] = {
    None: ("🕯️", "Under way", GOLD),
    "won": ("🏆", "Won", GREEN),
    "got away": ("🏃", "Got away", GREY),
    "caught": ("⛓️", "Caught", RED),
    "over": ("📜", "Over", GREY),
}
_REASONS: dict[tuple[Why, Verdict], str] = {
    ("left", "won"): "The crew left with what it came for.",
    ("left", "got away"): "The crew left without what it came for.",
    ("left", "over"): "The crew left.",
    ("alarm", "caught"): "The alarm sounded, and the haul is lost.",
    ("last row", "won"): "In and out, and no alarm.",
    ("last row", "got away"): "That was the last lock, and the job is not done.",
    ("last row", "over"): "That was the last of it.",
    ("ended", "won"): "It was ended with the job done.",
    ("ended", "got away"): "It was ended before the job was done.",
    ("ended", "over"): "Whoever ran it has ended it.",
}


def recap_card(recap: Recap, page: int = 0) -> Card:
    """Also the status of a heist that is still running."""
    heist, ending = recap.heist, recap.heist.ending
    icon, verdict, colour = _VERDICTS[recap.verdict]
    players = [_tally(person, tally) for person, tally in recap.players]
    untried = [f"➜ {escape(name)}: not tried" for name, _ in recap.untried if name]
    text, turners = paged([*players, *map(_lock_line, recap.locks), *untried], ids.Page("recap", heist.id, page))
    if turners and not page:
        # Privately, so that nobody turns others' pages.
        turners = row(Button("Read it all", ids.Page("recap", heist.id)))
    return card(
        lines(
            f"### {icon} {escape(heist.name)}",
            dotted(f"**{verdict}**", _REASONS[ending.why, ending.verdict] if ending else None),
            f"💰 Haul: {haul_words(recap.haul)}" if recap.haul else None,
            _counts(recap),
            meter(heist),
            "The alarm did sound." if heist.alarm_sounded and heist.guards != "alarm" else None,
            day_line(heist),
        ),
        text,
        turners,
        *(() if page else _what_next(recap)),
        colour=colour,
    )


def _what_next(recap: Recap) -> tuple[Part | None, ...]:
    heist = recap.heist
    if recap.verdict is None:
        return (row(map_button(heist)) if heist.routed else None,)
    if heist.solo:
        had_rows = heist.routed or heist.posted or heist.waiting
        again = Button("Play again", ids.Solo("again", heist.id), "primary") if had_rows else None
        return (
            lines_to_paste(recap),
            row(again, Button("New heist", ids.Solo("new", heist.id), "primary")),
            row(daily_button(), Button("Record", ids.Solo("record")) if heist.day else None),
        )
    words = "`/heist start` begins another. If this one isn't over after all, the GM can resume it."
    return small(words), row(
        Button("Resume", ids.Resume(heist.id)),
        Button("Save", ids.SaveHeist(heist.id)),
        Button("Library", ids.Library()),
    )


def _counts(recap: Recap) -> str:
    rows = [
        *((each.success, each.status in OPENED) for each in recap.locks),
        *((success, False) for _, success in recap.untried),
    ]
    locks, checks = ([done for success, done in rows if success == wanted] for wanted in ("open", "passed"))
    passed = f" {sum(checks)} of {counted(len(checks), 'check')} passed." if checks else ""
    return f"{sum(locks)} of {counted(len(locks), 'lock')} opened.{passed}"


def log_heading(recap: Recap) -> list[str]:
    """The first lines of the exported log."""
    return [recap.heist.name, f"Noise {recap.heist.noise} of {recap.heist.rule.alarm}"]


def lock_heading(lock: LockStory) -> list[str]:
    return ["", f"== {lock.name}: {_outcome(lock)} =="]


def _outcome(lock: LockStory) -> str:
    return "Removed" if lock.removed else status_word(lock.status, lock.theme)


def _lock_line(lock: LockStory) -> str:
    outcome = _outcome(lock).lower()
    if lock.status in (*OPENED, "failed") and (entry := lock.ended_by):
        who = "the GM" if isinstance(entry.events[0], events.Ruled) else escape(name_of(entry.by))
        how = "unlocked" if events.UsedKey() in entry.events else "opened" if lock.status == "open" else outcome
        forced = any(isinstance(event, events.Forced) for event in entry.events)
        outcome = f"{'forced' if forced else how} by {who}"
    return f"{'✖️' if lock.removed else LOOKS[lock.status][0]} {escape(lock.name)}: {outcome}"


def _tally(person: Person, tally: Tally) -> str:
    facts = (
        (tally.hands, f"{counted(tally.hands, 'hand')} lent"),
        (tally.watches, "kept watch" if tally.watches == 1 else f"kept watch {tally.watches} times"),
        (tally.forces, "used force" if tally.forces == 1 else f"used force {tally.forces} times"),
        (tally.asks, f"{counted(tally.asks, 'idea')} put to the GM"),
        (tally.errors, counted(tally.errors, "slip")),
        (tally.traps_disarmed, f"{counted(tally.traps_disarmed, 'trap')} disarmed"),
        (tally.traps_sprung, f"{counted(tally.traps_sprung, 'trap')} sprung"),
        (tally.picks_lost, f"{counted(tally.picks_lost, 'pick')} lost"),
        (tally.damage, f"{tally.damage} damage taken"),
    )
    return f"🥷 {escape(name_of(person))}: {commas(words for count, words in facts if count) or 'not a scratch'}"
