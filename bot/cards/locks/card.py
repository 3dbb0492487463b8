"""A lock's public card. It is made from the public view alone, so it cannot hold a secret."""

from bot.cards import ids
from bot.cards.games import card_of
from bot.cards.heists import on_lock
from bot.cards.locks.assist import forced_dice, help_line
from bot.cards.locks.headline import headline
from bot.cards.parts import GREY, Button, Card, Row, card, row
from bot.cards.text import dotted, escape, lines, named, small
from bot.rules.combination.theme import Theme
from bot.rules.views import LockView

RELOCKED = "The GM relocked this. It goes on in a newer card."


def lock_card(lock: LockView) -> Card:
    """What just happened, what is at stake, and what to tap. The rest is under More."""
    if lock.relocked:
        return card(lines(f"### {escape(lock.name)}", RELOCKED), colour=GREY)
    heist = lines(on_lock.noise_line(lock), help_line(lock), on_lock.way_on_note(lock))
    others = row(on_lock.before_more(lock), Button("More", ids.OpenMore(lock.id)), Button("GM", ids.OpenPanel(lock.id)))
    if lock.removed:
        title = lines(f"### {escape(lock.name)}", "This lock was removed.", heist)
        return card(title, on_lock.way_on(lock), others, colour=GREY)
    game, game_card = lock.game, card_of(lock.game)
    icon, colour = game_card.look(lock.public.status)
    with_key = on_lock.key_row(lock)
    prospects = None if with_key else game_card.prospects(lock, game)
    who = dotted(holder_words(lock, brief=bool(prospects)), prospects)
    return card(
        lines(
            f"### {icon} {escape(lock.name)}",
            news_of(lock),
            small(forced_dice(lock) or game_card.dice(lock, game) or ""),
        ),
        f"> {escape(lock.description)}" if lock.description and not on_lock.offers_a_choice(lock) else None,
        None if on_lock.needs_the_room(lock) else game_card.picture(lock, game),
        lines(
            f"🎁 You find: {escape(lock.inside)}" if lock.inside else None,
            on_lock.found(lock),
            "🗝️ The crew has its key: it will open in silence." if with_key else game_card.standing(lock, game),
            who if lock.in_play else None if lock.row.ways[2:] else small(who),
            heist,
        ),
        with_key or game_card.play_row(lock, game) if lock.in_play else on_lock.way_on(lock),
        others,
        colour=colour,
    )


def retired_card(lock: LockView) -> Card:
    return card(small(f"{escape(lock.name)}: its card has moved further down."))


def show_again(lock: LockView) -> Row:
    """The way back to a card that is out of sight or was never posted. It needs no command."""
    return Row((Button("Show card", ids.ShowCard(lock.id)),))


def theme_of(lock: LockView) -> Theme | None:
    return card_of(lock.game).theme(lock.game)


def status_of(lock: LockView) -> str:
    if lock.relocked:
        return "Relocked"
    return "Removed" if lock.removed else card_of(lock.game).status_word(lock.game, lock.public.status)


def news_of(lock: LockView) -> str:
    news = headline(lock.recent[-1], theme_of(lock)) if lock.recent else card_of(lock.game).first_news(lock.game)
    return dotted(f"**{status_of(lock)}**", escape(news or ""))


def holder_words(lock: LockView, *, brief: bool = False) -> str | None:
    if lock.holder:
        name = named(lock.holder, lock.player_name)
        return name if brief else f"Held by {name}" if lock.in_play else f"Played by {name}"
    if not lock.in_play:
        return None
    return f"For {named(lock.picker, lock.player_name)} alone" if lock.picker else "Anyone may try"
