"""The editor's forms. Discord allows five fields in each, and 25 choices in a menu."""

from collections.abc import Iterable, Mapping
from typing import get_args

from msgspec.structs import replace

from bot.cards import ids
from bot.cards.parts import Field, Form
from bot.cards.text import lines
from bot.rules.combination.version import Quality
from bot.rules.dice import Edge
from bot.rules.games import GAMES
from bot.rules.heist.editing import BY_GM, NO_KEY, WAY_IN, Filled, FormName, listed_rows, marks_of
from bot.rules.heist.state import ALARMS, FAVOURS
from bot.rules.tumbler.board import Effect
from bot.rules.typed import Options
from bot.rules.views import HeistPlan

EXTRAS = {"combination": "Secret", "tumbler": "Layout"}
"""What each game calls its second form of options."""

_A_MENU = 25
_OF_ROWS = ("after", "also", "key")
_STARTS = {WAY_IN: "A way in", BY_GM: "Waits until I post it"}


def _each(*values: str) -> dict[str, str]:
    return {value: value.capitalize().replace("-", " ") for value in values}


FIELDS = {
    field.name: field
    for field in (
        Field("name", "Name", example="such as Cellar door", required=True),
        Field("difficulty", "Difficulty", "easy, hard, DC 15, B/X, test 15, 45%, or a version A to K"),
        Field("tumblers", "Tumblers", "1 to 16, or easy, moderate or hard"),
        Field("check", "Skill and DC", example="such as Stealth DC 13", required=True),
        Field("loot", "Loot", example="such as 300 gp, or a silver ring"),
        Field("goal", "Goal", "If none is marked at Begin, it is the last lock",
              labels={"no": "No", "yes": "The crew came for this"}),
        Field(
            "game",
            "Kind",
            "Another kind starts with rules of its own",
            labels={"combination": "Combination lock", "tumbler": "Tumbler lock", "check": "Check"},
        ),
        Field("quality", "Quality", "Cracked and weathered are easier, secured is harder, spiked hurts",
              labels=_each("none", *get_args(Quality))),
        Field("edge", "Edge", "On a DC or a test", labels=_each("none", *get_args(Edge))),
        Field("exact", "Exact", "Match the odds of the plain roll", labels=_each("no", "yes")),
        Field("force", "DC to force it", "Empty if it can't be forced"),
        Field("combination", "Combination", "Random if empty", example="such as twist tap turn"),
        Field("make", "Make", "Locks of one make share a combination", example="such as iron"),
        Field("theme", "Theme", "Other words for the same game"),
        Field("map", "Map", "A shape's name, or typed; random if empty", example="such as oo2o/.+./ox3o"),
        Field("movement", "Movement", labels={"manual": "By choice", "d4": "By a d4", "2d4": "By 2d4"}),
        Field("traps", "Traps", labels={"random": "A 12 may find one", "none": "Only those on its map"}),
        Field("effect", "A sprung trap's effect", labels=_each(*get_args(Effect))),
        Field("turns", "Turns", "A time limit; none if empty"),
        Field("needs", "Pick", labels={"none": "Any will do", "fine": "Needs a fine pick"}),
        Field("description", "Description", "What the players see", paragraph=True),
        Field("inside", "Inside", "Secret until it opens", paragraph=True),
        Field("notes", "Notes", "For your eyes alone", paragraph=True),
        Field("place", "Place in the list", "1 is first. A chain is played in this order; routes stay as they are."),
        Field("alarm", "Alarm", "The noise that sounds it: {} to {}".format(*ALARMS)),
        Field("favours", "Favours", "Shared by the crew: {} to {}".format(*FAVOURS)),
        Field("noise", "What is heard", labels={"mistakes": "Mistakes and traps", "traps": "Only traps"}),
        Field("pace", "Who sets the pace", labels={"players": "Any player", "gm": "The GM"}),
        Field("routed", "Shape", "Making it a chain clears its routes",
              labels={"no": "A chain, played in order", "yes": "Routed: the crew chooses its way"}),
    )
}  # fmt: skip
OPTION_FORMS: dict[tuple[str, FormName], tuple[str, ...]] = {
    ("combination", "rules"): ("difficulty", "quality", "edge", "exact", "force"),
    ("combination", "extras"): ("combination", "make", "theme"),
    ("tumbler", "rules"): ("traps", "effect", "turns", "needs", "force"),
    ("tumbler", "extras"): ("tumblers", "map", "movement"),
}
_TITLES: dict[FormName, str] = {
    "combination": "Combination lock",
    "tumbler": "Tumbler lock",
    "check": "Check",
    "name": "Name the heist",
    "settings": "The heist's settings",
}


def editor_form(plan: HeistPlan, shown: Filled, typed: Options | None = None) -> Form:
    """`typed` is laid over what it would show."""
    fields, values = list(_fields(plan, shown)), {**shown.values, **(typed or {})}
    marks = marks_of({(name := _whole(field.name)): shown.values.get(name, "") for field in fields})
    return Form(
        ids.EditorForm(plan.heist.id, shown.form, shown.row, marks),
        _TITLES.get(shown.form) or shown.values["name"],
        tuple(replace(field, value=values.get(_whole(field.name), "")) for field in fields),
    )


def gathered(submitted: Options) -> dict[str, str]:
    """Joins the menus that one field was spread over. Any other menu that is left empty changes nothing."""
    values: dict[str, str] = {}
    for name, value in submitted.items():
        if (whole := _whole(name)) in _OF_ROWS:
            chosen = f"{values.get(whole, '')} {value}".split()
            values[whole] = " ".join(sorted(chosen, key=lambda each: (len(each), each)))
        elif value or (name in FIELDS and not FIELDS[name].labels):
            values[name] = value
    return values


def typed_words(values: Options) -> str:
    """Those that were typed, rather than chosen."""
    fields = ((FIELDS[name], value) for name, value in values.items() if name in FIELDS and value)
    return lines(*(f"{field.label}: {field.labels.get(value, value)}" for field, value in fields))


def _whole(name: str) -> str:
    return name.partition(":")[0]


def _fields(plan: HeistPlan, shown: Filled) -> Iterable[Field]:
    heist, rows, game = plan.heist, listed_rows(plan), GAMES[shown.values.get("game", "combination")]
    others = {str(row.id): f"{number}. {row.spec.name}" for number, row in enumerate(rows, 1) if row.id != shown.row}
    posted = any(row.id == shown.row and row.lock for row in rows)
    match shown.form:
        case "combination" | "tumbler" | "check":
            return _new_row(plan, shown.form, others)
        case "basics":
            names = ["name", game.options[0], "loot", *["goal"] * game.is_lock, *["game"] * (not posted)]
            return (FIELDS[name] for name in names)
        case "rules" | "extras":
            return (FIELDS[name] for name in OPTION_FORMS.get((game.name, shown.form), game.options))
        case "text":
            return (FIELDS[name] for name in ("description", "inside", "notes"))
        case "route":
            now = {"order": "Next in order", "mixed": "Its routes as they are"}
            hows = {"any": "After any one of the rows below", "all": "After all of the rows below", **_STARTS}
            hows = {how: words for how, words in now.items() if how == shown.values["how"]} | hows
            hint = None if heist.routed else "With a first route, each other row is after the one before it"
            return [Field("how", "How the crew gets here", hint, labels=hows), *_menus("after", "After", others)]
        case "also":
            return _menus("also", "Or else, after all of", others)
        case "key":
            return _menus("key", "Its key is in", {NO_KEY: "It has no key", **others}, several=False)
        case "place":
            return [FIELDS["place"]]
        case "name":
            default = replace(FIELDS["difficulty"], label="Usual difficulty", hint="For new locks that give none")
            shape = [FIELDS["routed"]] * (heist.stage == "draft")
            return [replace(FIELDS["name"], example=None), default, *shape]
        case "settings":
            return (FIELDS[name] for name in ("alarm", "favours", "noise", "pace"))


def _new_row(plan: HeistPlan, form: str, others: Mapping[str, str]) -> Iterable[Field]:
    """Its menus have the last rows of a long plan. Route and Key have them all."""
    heist, game, latest = plan.heist, GAMES[form], dict(list(others.items())[len(_STARTS) - _A_MENU :])
    yield from (FIELDS["name"], FIELDS[game.options[0]])
    if heist.routed or (heist.stage == "draft" and others):
        empty = "it follows the last row" if heist.stage == "draft" else "it waits until you post it"
        yield Field("after", "After", f"Any one of these. With none, {empty}.", labels=_STARTS | latest, several=True)
    if game.is_lock and others:
        yield Field("key", "Its key is in", labels=latest)
    yield FIELDS["loot"]


def _menus(name: str, label: str, choices: Mapping[str, str], *, several: bool = True) -> list[Field]:
    items = list(choices.items())
    return [
        Field(
            f"{name}:{first}" if first else name,
            f"{label} (more rows)" if first else label,
            labels=dict(items[first : first + _A_MENU]),
            several=several,
        )
        for first in range(0, len(items), _A_MENU)
    ]
