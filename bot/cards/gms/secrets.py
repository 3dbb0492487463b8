"""A lock's secrets as its GM is told them: on making it, and by DM."""

from bot.cards.games import card_of
from bot.cards.heists.on_lock import meter
from bot.cards.locks.asking import ask_words
from bot.cards.locks.card import status_of, theme_of
from bot.cards.locks.story import tell
from bot.cards.parts import BLUE, Card, Picture, card
from bot.cards.text import clip, escape, lines, small, spoiler
from bot.rules.rulebook import Rulebook
from bot.rules.spec import LockSpec
from bot.rules.views import Dm, GmView

DM_FAILED = "📪 I couldn't DM you. Nothing is lost: the card's GM button always shows the secrets."


def created(gm_view: GmView, book: Rulebook) -> Card:
    note = small("Only you see this. The card's GM button shows it again, with your controls.")
    return card(
        secrets_words(gm_view, book, f"### 🔑 {escape(gm_view.lock.name)}"), secrets_picture(gm_view), note, colour=BLUE
    )


def dm_card(dm: Dm, link: str, book: Rulebook) -> Card:
    lock = dm.view
    if dm.ask:
        return card(ask_words(dm.ask), link)
    if isinstance(dm.lock, GmView):
        title = f"### 🔑 {escape(dm.lock.lock.name)}"
        return card(secrets_words(dm.lock, book, title), secrets_picture(dm.lock), link, colour=BLUE)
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
    spec, game, game_card = gm_view.spec, gm_view.lock.game, card_of(gm_view.lock.game)
    return lines(
        title,
        game_card.secret_line(spec.design, game, gm_view.hidden),
        f"They find: {spoiler(escape(spec.inside))}" if spec.inside else None,
        f"Notes: {spoiler(escape(spec.notes))}" if spec.notes else None,
        *game_card.design_lines(game_card.as_it_stands(spec.design, game), book),
    )


def secrets_picture(gm_view: GmView) -> Picture | None:
    lock = gm_view.lock
    return card_of(lock.game).secret_picture(lock.game, gm_view.hidden) if lock.settings.pictures else None


def design_lines(spec: LockSpec, book: Rulebook) -> list[str]:
    return card_of(spec.design).design_lines(spec.design, book)
