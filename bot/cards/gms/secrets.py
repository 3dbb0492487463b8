"""A lock's secrets as its GM is told them: on making it, and by DM."""

from msgspec.structs import replace

from bot.cards.combination.words import chance_words, difficulty_words, spelled
from bot.cards.locks.card import meter, status_of, theme_of
from bot.cards.locks.story import tell
from bot.cards.parts import BLUE, Card, Picture, card
from bot.cards.text import clip, dotted, escape, lines, small, spoiler
from bot.cards.tumbler.scene import draw_lock
from bot.cards.tumbler.words import design_words, difficulty_in_words
from bot.rules.combination.design import CombinationDesign
from bot.rules.combination.game import DialView
from bot.rules.rulebook import Rulebook
from bot.rules.spec import LockSpec
from bot.rules.tumbler.design import warnings
from bot.rules.tumbler.game import BoardView
from bot.rules.tumbler.maps import Cubes, HiddenTrap
from bot.rules.views import Dm, GmView

DM_FAILED = "📪 I couldn't DM you. Nothing is lost: the card's GM button always shows the secrets."


def created(gm_view: GmView, book: Rulebook) -> Card:
    note = small("Only you see this. The card's GM button shows it again, with your controls.")
    return card(
        secrets_words(gm_view, book, f"### 🔑 {escape(gm_view.lock.name)}"), traps_picture(gm_view), note, colour=BLUE
    )


def dm_card(dm: Dm, link: str, book: Rulebook) -> Card:
    lock = dm.view
    if isinstance(dm.lock, GmView):
        title = f"### 🔑 {escape(dm.lock.lock.name)}"
        return card(secrets_words(dm.lock, book, title), traps_picture(dm.lock), link, colour=BLUE)
    if dm.about == "alarm" and dm.heist:
        return card(
            lines(
                f"🚨 The alarm has sounded in {escape(dm.heist.name)}. What follows is up to you.",
                meter(dm.heist),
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


def secrets_words(gm_view: GmView, book: Rulebook, title: str) -> str:
    spec, game = gm_view.spec, gm_view.lock.game
    if isinstance(game, DialView) and isinstance(spec.design, CombinationDesign):
        spec = replace(spec, design=replace(spec.design, rule=game.dial.rule))  # The panel may have given advantage.
    if isinstance(game, BoardView):
        secret = f"Hidden traps: {spoiler(traps_words(game.board.cubes, gm_view.hidden) or 'none on the map')}"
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


def traps_picture(gm_view: GmView) -> Picture | None:
    game = gm_view.lock.game
    if not (isinstance(game, BoardView) and gm_view.hidden and gm_view.lock.settings.pictures):
        return None
    alt = "The lock, with each hidden trap marked by spikes and its level."
    return Picture(
        draw_lock(game.board, gm_view.hidden), alt, small("Discord refused the picture of the traps."), spoiler=True
    )


def design_lines(spec: LockSpec, book: Rulebook) -> list[str]:
    """How hard it is, and any warnings."""
    design = spec.design
    if isinstance(design, CombinationDesign):
        rule = design.rule
        make = f"make {escape(design.make)}" if design.make else None
        version = "Version " * bool(rule.difficulty.own_version)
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
