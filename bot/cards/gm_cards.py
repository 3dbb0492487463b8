"""What only a GM sees: a lock's secrets, its panel, their DMs, makes and settings."""

from msgspec.structs import asdict, replace

from bot.cards import ids
from bot.cards.combination_words import chance_words, difficulty_words, spelled
from bot.cards.lock_card import meter, status_of, theme_of
from bot.cards.pages import paged
from bot.cards.parts import BLUE, Button, Card, Part, Picture, card, row
from bot.cards.picture.scene import draw_lock
from bot.cards.story import tell
from bot.cards.text import clip, commas, dotted, escape, lines, mention, small, spoiler
from bot.cards.tumbler_words import design_words, difficulty_in_words
from bot.rules.combination.dial import Named
from bot.rules.combination.difficulty import takes_edge
from bot.rules.combination.moves import can_hint, can_unjam
from bot.rules.combination.notebook import Make
from bot.rules.rulebook import Rulebook
from bot.rules.spec import CombinationDesign, LockSpec
from bot.rules.taps import Control
from bot.rules.tumbler.design import warnings
from bot.rules.tumbler.maps import Cubes, HiddenTrap
from bot.rules.views import BoardView, DialView, GmSettings, GmView, Letter, LockView

DM_FAILED = "📪 I couldn't DM you. Nothing is lost: the card's GM button always shows the secrets."
_SETTINGS = {
    "dm": "DMs with secrets and endings",
    "notebook": "the notebook of makes",
    "odds": "odds on cards",
    "pictures": "pictures of tumbler locks",
}


def created(told: GmView, book: Rulebook) -> Card:
    note = small("Only you see this. The card's GM button shows it again, with your controls.")
    return card(_secrets(told, book, f"### 🔑 {escape(told.lock.name)}"), _traps_picture(told), note, colour=BLUE)


def panel(told: GmView | LockView, book: Rulebook, *, stale: bool = False) -> Card:
    lock = told.lock if isinstance(told, GmView) else told
    title = lines(
        f"### 🔑 {escape(lock.name)}",
        "The lock had moved on, so nothing was changed. This is how it stands now." if stale else None,
        f"Status: {status_of(lock)}",
    )
    remove = _control(lock, "Remove", "remove", enabled=not lock.removed)
    if not isinstance(told, GmView):
        return card(title, "A solo lock has no GM, so nobody sees its secrets.", row(remove), colour=BLUE)
    last = escape(clip(tell(told.can_undo, theme_of(lock))[-1], 120)) if told.can_undo else None
    undo = _control(lock, "Undo", "undo", enabled=last is not None)
    open_ = _control(lock, "Open", "open", enabled=not lock.removed and lock.public.ending != "open")
    hinting = isinstance(lock.game, DialView) and can_hint(lock.game.dial)
    hints = "Hint rules out a wrong action; Tell gives the right one. " if hinting else ""
    return card(
        _secrets(told, book, title),
        _traps_picture(told),
        lines(
            DM_FAILED if told.dm_failed else None,
            small(f"Undo takes back this. {last}") if last else None,
            small(f"{hints}Every change shows in the public log."),
        ),
        *_combination_controls(told),
        row(undo, open_, remove),
        colour=BLUE,
    )


def letter_card(letter: Letter, link: str, book: Rulebook) -> Card:
    lock = letter.view
    if isinstance(letter.lock, GmView):
        title = f"### 🔑 {escape(letter.lock.lock.name)}"
        return card(_secrets(letter.lock, book, title), _traps_picture(letter.lock), link, colour=BLUE)
    if letter.about == "alarm" and letter.heist:
        return card(
            lines(
                f"🚨 The alarm has sounded in {escape(letter.heist.name)}. What follows is up to you.",
                meter(letter.heist),
                link,
            )
        )
    if lock:
        last = escape(clip(tell(lock.recent[-1], theme_of(lock))[-1], 300))
        done = (
            "No more locks are waiting. Add one, or finish with /heist end."
            if lock.awaits_next and not lock.offers_next
            else None
        )
        return card(lines(f"{escape(lock.name)}: **{status_of(lock)}**", small(last), done, link))
    return card(
        lines(
            "A server admin has taken over your locks and heist in a channel. Your makes' combinations stay yours.",
            link,
        )
    )


def design_lines(spec: LockSpec, book: Rulebook) -> list[str]:
    """How hard it is, and any warnings."""
    design = spec.design
    if isinstance(design, CombinationDesign):
        rule = design.rule
        make = f"make {escape(design.make)}" if design.make else None
        version = "Version " * isinstance(rule.difficulty, Named)
        return [dotted(version + difficulty_words(rule), rule.quality, make, f"opens {chance_words(rule, book)}")]
    return [
        design_words(design),
        difficulty_in_words(design, book),
        *(f"⚠️ {warning}" for warning in warnings(design, book)),
    ]


def traps_words(cubes: Cubes, traps: tuple[HiddenTrap, ...]) -> str:
    found = []
    for trap in traps[:12]:
        cube = cubes[trap.cube]
        where = (
            f"tumbler {cube.tumbler}" if cube.tumbler else f"passage at row {cube.row + 1}, column {cube.column + 1}"
        )
        found.append(f"level {trap.level} {'posing as' if trap.posing else 'on'} {where}")
    return "; ".join(found) + (f"; and {len(traps) - 12} more" if len(traps) > 12 else "")


def makes_card(makes: list[Make], at: ids.Page) -> Card:
    text, turners = paged(
        (f"{escape(make.name)}: {spoiler(spelled(make.combination, make.theme))}" for make in makes), at
    )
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
    )
    return card(lines("### Your settings as a GM here", *chosen), colour=BLUE)


def co_gms_card(co_gms: list[int]) -> Card:
    if not co_gms:
        return card("You have no co-GMs here. Only you see your locks' secrets.")
    return card(
        f"Your co-GMs here: {commas(map(mention, co_gms))}. They see your locks' secrets and share your controls."
    )


def takeover_card(admin: int, former: tuple[int, ...]) -> Card:
    others = commas(map(mention, former[:25]))
    return card(f"🔑 {mention(admin)} has taken over this channel's locks and heist from {others}.", colour=BLUE)


def _secrets(told: GmView, book: Rulebook, title: str) -> str:
    spec, game = told.spec, told.lock.game
    if isinstance(game, DialView) and isinstance(spec.design, CombinationDesign):
        spec = replace(spec, design=replace(spec.design, rule=game.dial.rule))  # The panel may have given advantage.
    if isinstance(game, BoardView):
        secret = f"Hidden traps: {spoiler(traps_words(game.board.cubes, told.hidden) or 'none on the map')}"
    elif isinstance(spec.design, CombinationDesign) and spec.design.combination:
        secret = f"Combination: {spoiler(spelled(spec.design.combination, game.theme))}"
    else:
        secret = "The combination is that of another GM's make, so it stays hidden."
    return lines(
        title,
        secret,
        f"Inside: {spoiler(escape(spec.inside))}" if spec.inside else None,
        f"Notes: {spoiler(escape(spec.notes))}" if spec.notes else None,
        *design_lines(spec, book),
    )


def _traps_picture(told: GmView) -> Picture | None:
    game = told.lock.game
    if not (isinstance(game, BoardView) and told.hidden and told.lock.settings.pictures):
        return None
    alt = "The lock, with each hidden trap marked by spikes and its level."
    return Picture(
        draw_lock(game.board, told.hidden), alt, small("Discord refused the picture of the traps."), spoiler=True
    )


def _combination_controls(told: GmView) -> list[Part | None]:
    lock, design = told.lock, told.spec.design
    if not isinstance(lock.game, DialView) or not isinstance(design, CombinationDesign) or lock.removed:
        return []
    dial = lock.game.dial
    if dial.version is None and not dial.ending and takes_edge(dial.rule.difficulty):
        gives = "No advantage" if dial.rule.edge == "advantage" else "Advantage"
        takes = "No disadvantage" if dial.rule.edge == "disadvantage" else "Disadvantage"
        return [row(_control(lock, gives, "advantage"), _control(lock, takes, "disadvantage"))]
    hint = can_hint(dial) and design.combination is not None
    return [
        row(
            _control(lock, "Hint", "rule-out", enabled=hint),
            _control(lock, "Tell", "tell", enabled=hint),
            _control(lock, "Unjam", "unjam", enabled=can_unjam(dial)),
        ),
    ]


def _control(lock: LockView, label: str, control: Control, *, enabled: bool = True) -> Button:
    return Button(
        label, ids.Rule(lock.id, lock.revision, control), "danger" if control == "remove" else "secondary", not enabled
    )
