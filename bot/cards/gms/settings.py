"""The answers to /gm's other commands: makes, settings, co-GMs and takeover."""

from collections.abc import Mapping, Sequence

from msgspec.structs import asdict

from bot.cards import ids
from bot.cards.combination.words import spelled
from bot.cards.pages import one_page
from bot.cards.parts import BLUE, Card, card
from bot.cards.text import commas, escape, lines, named, small, spoiler
from bot.rules.combination.notebook import Make
from bot.rules.house_rules import HouseRules
from bot.rules.listings import Listed
from bot.rules.views import GmSettings

CO_GM_NOT_TOLD = "📪 I couldn't DM them, so tell them yourself."
_SETTINGS = {
    "dm": "DMs with secrets and news",
    "notebook": "the notebook of makes",
    "odds": "odds on cards",
    "assist": "favours in heists, and a free hand at other locks",
    "pictures": "pictures of locks",
}


def makes_card(makes: Listed[Make]) -> Card:
    written = (f"{escape(make.name)}: {spoiler(spelled(make.combination, make.theme))}" for make in makes.items)
    text, turners = one_page(written, ids.Page("makes"), makes.number, makes.pages)
    empty = "You have none here yet. Give `/lock new` a `make`, and every lock of that make shares one combination."
    return card("### 🔑 Your makes", text or empty, turners, colour=BLUE)


def rekeyed(make: Make, *, new: bool) -> Card:
    combination = spoiler(spelled(make.combination, make.theme))
    if new:
        return card(f"You had no make called {escape(make.name)}, so this is a new one. It opens with {combination}.")
    return card(
        f"New {escape(make.name)} locks open with {combination}. "
        "The notes on that make are forgotten; locks already posted stay as they were."
    )


def settings_card(settings: GmSettings) -> Card:
    chosen = (
        f"{'✅' if on else '⬜'} `{name}` {'on' if on else 'off'}: {_SETTINGS[name]}"
        for name, on in asdict(settings).items()
        if name in _SETTINGS
    )
    return card(lines("### Your settings as a GM here", *chosen), _house_rules(settings.house), colour=BLUE)


def _house_rules(house: HouseRules) -> str:
    rules = [
        f"`{name}` {'wherever it applies' if value is True else escape(value)}"
        for name, value in asdict(house).items()
        if value
    ]
    if not rules:
        return lines("**House rules:** none", small("Give a `difficulty`, `exact`, `force` or `theme` to set one."))
    note = "They fill what a new lock or row leaves empty. To clear one, give it `none`, or `exact: False`."
    return lines("**House rules**", *rules, small(note))


def co_gms_card(co_gms: list[int], names: Mapping[int, str] = {}) -> Card:
    if not co_gms:
        return card("You have no co-GMs here. Only you see your locks' secrets.")
    return card(
        f"Your co-GMs here: {_all_named(co_gms, names)}. They see your locks' secrets and share your controls, "
        "and their new locks join your heist."
    )


def takeover_card(admin: int, former: tuple[int, ...], names: Mapping[int, str] = {}) -> Card:
    taker, others = _all_named([admin], names), _all_named(former[:25], names)
    return card(f"🔑 {taker} has taken over this channel's locks and heist from {others}.", colour=BLUE)


def _all_named(users: Sequence[int], names: Mapping[int, str]) -> str:
    return commas(named(user, names.get(user, "")) for user in users)
