"""Assist: what one player can do at a lock that they need not hold, and how that shows on its card."""

from bot.cards import ids
from bot.cards.games import card_of
from bot.cards.locks.story import force_roll
from bot.cards.parts import BLUE, Button, Card, Field, Form, Part, Row, card, row
from bot.cards.text import clip, counted, dotted, escape, lines, name_of, small
from bot.rules.assists import ASK_LIMIT, FORCE_NOISE, FORCE_SKILL, WATCH
from bot.rules.events import Alarm, Forced
from bot.rules.offers import Bar, Offers
from bot.rules.status import OPENED
from bot.rules.taps import Assist
from bot.rules.views import LockView

_LABELS: dict[Assist, str] = {"hand": "Lend a hand", "watch": "Keep watch", "force": "Force", "ask": "Ask the GM"}
_BARS: dict[Bar, str] = {
    "given": "This lock has had that already.",
    "no favours": "The crew has no favours left.",
    "one each": "You have given this lock your favour.",
    "own lock": "You have played this lock, so that must come from someone else.",
    "no use": "It would do nothing just now.",
    "tried": "You have had your one try here.",
    "alarm": "It would be sure to sound the alarm.",
    "waiting": "Your last request still waits for the GM.",
}
_DONE: dict[Assist, str] = {
    "hand": "You lend a hand.",
    "watch": "You keep watch.",
    "force": "You put your shoulder to it.",
    "ask": "The GM has been asked. Play goes on meanwhile.",
}


def assist_card(offers: Offers, *, too_late: bool = False) -> Card:
    lock, heist = offers.lock, offers.lock.running_heist
    buttons = [
        Button(_LABELS[assist], ids.GiveAssist(lock.id, assist), "primary")
        for assist in offers.bars
        if offers.allows(assist)
    ]
    rows: list[Part | None] = [row(*buttons[:2]), row(*buttons[2:])]
    shared = heist and {"hand", "watch"} & set(offers.bars)
    return card(
        lines(
            f"### 🤝 {escape(lock.name)}",
            "That can't be done now, so nothing was spent." if too_late else None,
            small(f"The crew shares {counted(heist.favours, 'favour')}.") if heist and shared else None,
        ),
        *(_offer(lock, assist, bar) for assist, bar in offers.bars.items()),
        None if offers.bars else _nothing(lock),
        *rows,
        colour=BLUE,
    )


def assisted_card(lock: LockView, assist: Assist, way_back: Row) -> Card:
    forced = forced_dice(lock)
    result = ("It gives way." if lock.public.ending in OPENED else "It holds.") if assist == "force" else None
    return card(lines(_DONE[assist], result, small(forced or "")), way_back if assist != "ask" else None)


def ask_form(lock: LockView) -> Form:
    hint = f"Everyone sees it. Up to {ASK_LIMIT} characters."
    field = Field(
        "request", "What do you do?", hint, example="I cast Knock", required=True, paragraph=True, longest=ASK_LIMIT
    )
    return Form(ids.AssistForm(lock.id, "ask"), "Ask the GM", (field,))


def assist_button(lock: LockView) -> Button | None:
    return Button("Assist", ids.OpenAssist(lock.id)) if lock.takes_assists else None


def force_button(lock: LockView) -> Button | None:
    """On the card of a lock that has ended shut."""
    if lock.is_shut and lock.force is not None:
        return Button("Force", ids.GiveAssist(lock.id, "force", on_card=1), "danger")
    return None


def forced_dice(lock: LockView) -> str | None:
    happened = lock.recent[-1].events if lock.recent else ()
    roll = next((force_roll(event) for event in happened if isinstance(event, Forced)), None)
    # The alarm takes the headline, which would have named them.
    return f"{_short(name_of(lock.recent[-1].by))}: {roll}" if roll and Alarm() in happened else roll


def help_line(lock: LockView) -> str | None:
    """Small: who is helping, and what help is left."""
    heist = lock.running_heist
    lookout = f"👀 {_short(lock.lookout)}" if lock.assists.watch and lock.takes_assists else None
    if not lock.in_play:
        force = f"Force: {FORCE_SKILL} DC {lock.force}, {FORCE_NOISE} noise" if force_button(lock) else None
        return small(dotted(force, lookout))
    if not lock.recent:
        return None  # Until the first tap, the room goes to teaching the game.
    favours = counted(heist.favours, "favour") if heist and heist.rule.favours and lock.settings.assist else None
    return small(dotted(favours, f"🤝 {_short(lock.helper)}" if lock.assists.hand else None, lookout))


def _short(name: str) -> str:
    return escape(clip(name, 12)) or "Someone"


def _offer(lock: LockView, assist: Assist, bar: Bar | None) -> str:
    favour = "a favour" if lock.running_heist else "free"
    cost, effect = {
        "hand": (favour, card_of(lock.game).hand_words(lock.game)),
        "watch": (favour, f"The next {WATCH} noise made here is not heard."),
        "force": (f"{FORCE_NOISE} noise, one try", f"d20 + {FORCE_SKILL} against DC {lock.force} opens it."),
        "ask": ("free", "Try something else, such as a spell. The GM may let it through."),
    }[assist]
    return lines(dotted(f"**{_LABELS[assist]}**", cost), small(effect), small(f"🚫 {_BARS[bar]}") if bar else None)


def _nothing(lock: LockView) -> str:
    if lock.row.has_key:
        return "The crew has its key, so it needs no help. Tap Use key on its card."
    return "There is nothing to help with here."
