"""Heists, from the preview to the recap."""

import discord

from bot.cards.heists import plan as plan_cards
from bot.cards.heists import recap as recap_cards
from bot.host import jobs
from bot.play.gms.settings import house_rules
from bot.play.heists import adding, ending, runs
from bot.play.locks.finding import Tapped
from bot.rules.refusals import Refusal
from bot.rules.typed import Options, read_text
from bot.rules.views import HeistPlan
from bot.words import msg
from cogs.answers import files, forecasts
from cogs.answers.showing import paint_tapped
from cogs.exchange import Exchange

_REASON_LIMIT = 200


async def start(exchange: Exchange, options: Options, file: discord.Attachment | None, solo: bool) -> None:
    data = await files.fetch(exchange, file) if file else None
    solo = solo or exchange.caller.alone
    house = await exchange.look(house_rules, solo=solo)
    draft = await files.read(
        exchange, data, jobs.READ_DRAFT, options, data, solo, exchange.book, house, exchange.language
    )
    started = await exchange.play(runs.start, draft)
    if isinstance(started, HeistPlan):
        await forecasts.show_preview(exchange, started, exchange.reply.private)
    elif file or not started.has_card:
        await exchange.reply.private(plan_cards.begun_card(draft.file.told_of(started.heist)))


async def begin(exchange: Exchange, heist_id: int) -> None:
    began = await exchange.play(runs.begin, heist_id)
    begun = plan_cards.begun_card(began.heist)
    await exchange.reply.instead(begun)
    exchange.secrets_reply = begun


async def next_lock(exchange: Exchange, after: Tapped | None = None) -> None:
    if tapped := await exchange.play(runs.next_lock, after):
        await paint_tapped(exchange, tapped.lock)


async def ask_rows(exchange: Exchange) -> None:
    await exchange.reply.form(plan_cards.rows_form(await exchange.look(adding.open_to_additions)))


async def add_rows(exchange: Exchange, heist_id: int, text: str) -> None:
    file = exchange.reply.upload
    if not file and not text.strip():
        raise Refusal(msg("That form was empty, so nothing was added. Paste some rows, or attach a file."))
    if file and not text.strip():
        await _add_file(exchange, heist_id, file)
        return
    try:
        if file:
            raise Refusal(msg("Give pasted rows or a file, not both. Nothing was added."))
        plan = await exchange.play(adding.add_rows, heist_id, text)
    except Exception:
        # Discord has closed the form, and rows typed on a phone are too dear to lose. The cause follows them.
        await exchange.reply.private(plan_cards.rows_returned(text))
        raise
    await exchange.reply.private(plan_cards.added_card(plan, exchange.book))


async def _add_file(exchange: Exchange, heist_id: int, file: discord.Attachment) -> None:
    to = await exchange.look(adding.addition, heist_id)
    data = await files.fetch(exchange, file)
    read = await files.read(exchange, data, jobs.READ_ADDITION, data, to, exchange.book)
    plan = await exchange.play(adding.add_file, to, read)
    await exchange.reply.private(plan_cards.added_card(plan, exchange.book))


async def status(exchange: Exchange) -> None:
    if draft := await exchange.look(runs.draft_to_show):
        await exchange.reply.private(plan_cards.draft_card(draft.heist))
        return
    async with exchange.services.listing:
        recap, plan = await exchange.look(runs.status)
    await exchange.reply.public(recap_cards.recap_card(recap, language=exchange.language))
    if plan:
        await exchange.reply.private(plan_cards.plan_card(plan, exchange.book))


async def make_noise(exchange: Exchange, change: int, options: Options) -> None:
    reason = read_text(options, "reason", _REASON_LIMIT)
    await exchange.play(runs.make_noise, change, reason)


async def end(exchange: Exchange) -> None:
    await exchange.play(ending.end)
