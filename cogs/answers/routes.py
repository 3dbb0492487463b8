"""Moving about a heist, and leaving it."""

from bot.cards import ids
from bot.cards.heists.board import confirm_leaving
from bot.cards.heists.plan import plan_card
from bot.cards.locks.card import show_again
from bot.cards.notices import notice
from bot.cards.parts import card
from bot.cards.text import escape
from bot.play.heists import ending, planning, ways
from bot.words import msg
from cogs.answers.showing import paint_tapped, post_afresh
from cogs.exchange import Exchange


async def take_way(exchange: Exchange, way: ids.TakeWay) -> None:
    taken = await exchange.play(ways.take_way, way.heist, way.number, way.on_lock)
    await paint_tapped(exchange, taken.tapped)
    if (there := taken.posted_before) and there.message:  # Else its card is still on its way.
        await exchange.reply.private(
            card(msg("{name} is in play already.", name=escape(there.name)), show_again(there))
        )


async def show_board(exchange: Exchange, heist_id: int) -> None:
    await post_afresh(exchange, await exchange.look(ways.board, heist_id))


async def post_named(exchange: Exchange, name: str) -> None:
    await exchange.play(ways.post_named, name)


async def post_chosen(exchange: Exchange, heist_id: int, row_id: int) -> None:
    await exchange.play(ways.post_chosen, heist_id, row_id)
    await exchange.reply.instead(plan_card(await exchange.look(planning.plan, heist_id), exchange.book))


async def leave(exchange: Exchange, asked: ids.Leave) -> None:
    if asked.step == "ask":
        await exchange.reply.private(confirm_leaving(await exchange.look(ending.before_leaving, asked.heist)))
    else:
        is_out = await exchange.play(ending.leave, asked.heist)
        await exchange.reply.instead(
            notice(msg("The crew has left.") if is_out else msg("The crew is on its way out."))
        )


async def resume(exchange: Exchange, heist_id: int) -> None:
    await exchange.play(ending.resume, heist_id)
    await exchange.reply.update(notice(msg("The GM took this ending back.")))
