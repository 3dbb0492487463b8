"""A heist's story: its status, its recap and its export."""

from bot.cards import ids
from bot.cards.game import LOOKS, status_word
from bot.cards.heists.on_lock import meter
from bot.cards.pages import paged
from bot.cards.parts import GOLD, GREEN, GREY, RED, Button, Card, card, row
from bot.cards.text import commas, counted, escape, lines, name_of
from bot.rules import events
from bot.rules.events import Person
from bot.rules.heist.recap import LockStory, Recap
from bot.rules.heist.tally import Tally

_VERDICTS = {
    "running": ("🕯️", "under way", GOLD),
    "won": ("🏆", "won! In and out, and no alarm", GREEN),
    "lost": ("⛓️", "lost", RED),
    "ended": ("📜", "over", GREY),
}


def recap_card(recap: Recap, page: int = 0) -> Card:
    """Also the status of a heist that is still running."""
    heist = recap.heist
    icon, verdict, colour = _VERDICTS[heist.stage]
    opened = sum(lock.status == "open" for lock in recap.locks)
    players = [_tally(person, tally) for person, tally in recap.players]
    text, turners = paged([*players, *map(_lock_line, recap.locks)], ids.Page("recap", heist.id, page))
    if turners and not page:
        # Privately, so that nobody turns others' pages.
        turners = row(Button("Read it all", ids.Page("recap", heist.id)))
    return card(
        lines(
            f"### {icon} {escape(heist.name)}",
            f"The heist is {verdict}. {opened} of {counted(len(recap.locks), 'lock')} opened.",
            meter(heist),
            "The alarm did sound." if heist.alarm_sounded and heist.guards != "alarm" else None,
        ),
        text,
        turners,
        colour=colour,
    )


def log_heading(recap: Recap) -> list[str]:
    """The first lines of the exported log."""
    return [recap.heist.name, f"Noise {recap.heist.noise} of {recap.heist.rule.alarm}"]


def lock_heading(lock: LockStory) -> list[str]:
    return ["", f"== {lock.name}: {_outcome(lock)} =="]


def _outcome(lock: LockStory) -> str:
    return "Removed" if lock.removed else status_word(lock.status, lock.theme)


def _lock_line(lock: LockStory) -> str:
    outcome = _outcome(lock).lower()
    if lock.status == "open" and (entry := lock.ended_by):
        outcome = f"opened by {'the GM' if isinstance(entry.events[0], events.Ruled) else escape(name_of(entry.by))}"
    return f"{'✖️' if lock.removed else LOOKS[lock.status][0]} {escape(lock.name)}: {outcome}"


def _tally(person: Person, tally: Tally) -> str:
    facts = (
        (tally.errors, counted(tally.errors, "slip")),
        (tally.traps_disarmed, f"{counted(tally.traps_disarmed, 'trap')} disarmed"),
        (tally.traps_sprung, f"{counted(tally.traps_sprung, 'trap')} sprung"),
        (tally.picks_lost, f"{counted(tally.picks_lost, 'pick')} lost"),
        (tally.damage, f"{tally.damage} damage taken"),
    )
    return f"🥷 {escape(name_of(person))}: {commas(words for count, words in facts if count) or 'not a scratch'}"
