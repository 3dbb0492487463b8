"""Thief sheets and kits: the commands, the private panel and its forms."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.cards import ids, notices
from bot.cards.parts import card
from bot.cards.text import escape
from bot.cards.thieves import sheet as thief_cards
from bot.play.locks import views as lock_views
from bot.play.locks.finding import Tapped
from bot.play.thieves import sheets as thieves
from bot.rules.refusals import BadOption, BadValue, Refusal
from bot.rules.thief import Kit, Picks
from bot.rules.typed import Options
from bot.rules.views import Roster
from bot.words import msg, sentences
from cogs.exchange import Exchange


async def show(exchange: Exchange, player: int | None = None, name: str | None = None, player_name: str = "") -> None:
    roster = await exchange.look(thieves.roster, player, name)
    me = exchange.caller.person
    if roster.player == me.id and not name:
        await exchange.reply.private(thief_cards.thief_panel(roster, exchange.book))
    else:
        await exchange.reply.private(thief_cards.sheet_card(roster, exchange.book, player_name if player else me.name))


async def set_sheet(exchange: Exchange, options: Options) -> None:
    await _changed(exchange, await exchange.play(thieves.set_sheet, options))


async def set_kit(exchange: Exchange, options: Options, thief: int = 0) -> None:
    await _changed(exchange, await exchange.play(thieves.set_kit, thief, options))


async def use(exchange: Exchange, name: str | int | None) -> None:
    if name is None:
        await show(exchange)
    else:
        await _changed(exchange, await exchange.play(thieves.use, name))


async def delete(exchange: Exchange, name: str | int | None) -> None:
    if name is None and (active := await exchange.look(thieves.active)).id:
        await exchange.reply.private(thief_cards.confirm_delete(active))
        return
    thief = await exchange.play(thieves.delete, name)
    gone = card(msg("{name} is deleted.", name=escape(thief.name)))
    await exchange.reply.instead(gone)


async def adopt(exchange: Exchange, sample: str, heist_id: int = 0) -> None:
    roster = await exchange.play(thieves.adopt, sample, heist_id)
    await exchange.reply.private(thief_cards.given_panel(roster, exchange.book))


async def skills_form(exchange: Exchange, form: ids.SkillsForm, options: Options) -> None:
    try:
        await _changed(exchange, await exchange.play(thieves.fill_skills, form.thief, options))
    except BadOption as refusal:
        typed = ", ".join(options.get("skills", "").splitlines())
        raise Refusal(sentences(refusal.message, msg("Nothing was changed. You typed: {text}", text=typed))) from None


async def panel_step(exchange: Exchange, tapped: ids.Sheets, chosen: str) -> None:
    reply, book = exchange.reply, exchange.book
    match tapped.step:
        case "open":
            if given := await exchange.look(thieves.given_here):
                await reply.private(thief_cards.given_panel(Roster(exchange.caller.person.id, given, ()), book))
            else:
                await show(exchange)
        case "skills":
            await reply.form(thief_cards.skills_form(await exchange.look(thieves.own, tapped.thief)))
        case "back":
            await reply.instead(thief_cards.thief_panel(await exchange.look(thieves.roster), book))
        case "new":
            await reply.form(thief_cards.sheet_form(None, book))
        case "sheet":
            await reply.form(thief_cards.sheet_form(await exchange.look(thieves.own, tapped.thief), book))
        case "kit":
            await reply.form(thief_cards.kit_form(await exchange.look(thieves.own, tapped.thief)))
        case "restock":
            before = await exchange.look(thieves.own, tapped.thief)
            roster = await exchange.play(thieves.restock, tapped.thief)
            await reply.instead(thief_cards.thief_panel(roster, book, thief_cards.RESTOCKED, kit_before=before.kit))
        case "ask":
            await reply.instead(thief_cards.confirm_delete(await exchange.look(thieves.own, tapped.thief)))
        case "delete":
            await delete(exchange, tapped.thief)
        case "use":
            await use(exchange, int(chosen) if chosen.isdecimal() else None)
        case "hand":
            await set_kit(exchange, {"use": chosen}, tapped.thief)


async def sheet_form(exchange: Exchange, form: ids.SheetForm, options: Options) -> None:
    with form_labels():
        roster = await exchange.play(thieves.fill_sheet, None if form.new else form.thief, options)
    await _changed(exchange, roster)


async def kit_form(exchange: Exchange, form: ids.KitForm, options: Options) -> None:
    with form_labels():
        filled = await exchange.play(thieves.fill_kit, form.thief, options)
    await _changed(exchange, filled.roster, None if filled.changed else thief_cards.SAME_COUNTS)


async def take_back_restock(exchange: Exchange, was: ids.KitBack) -> None:
    kit = Kit(Picks(was.cheap, was.cheap_wear), Picks(was.standard, was.standard_wear), Picks(was.fine, was.fine_wear))
    roster = await exchange.play(thieves.take_back_restock, was.thief, was.edits, kit)
    await _changed(exchange, roster, msg("Your picks are as they were before."))


async def mend_picks(exchange: Exchange, lock_id: int) -> None:
    lock = await exchange.look(lock_views.show, Tapped(lock_id))
    if lock.in_play and not lock.picker and lock.holder not in (None, exchange.caller.person.id):
        await exchange.reply.private(notices.holder_is_stuck(lock))
    else:
        await panel_step(exchange, ids.Sheets(), "")


@contextmanager
def form_labels() -> Iterator[None]:
    """A value that is refused is called what its form calls it."""
    try:
        yield
    except BadValue as refusal:
        raise refusal.labelled(thief_cards.LABELS.get(refusal.option, refusal.option)) from None


async def _changed(exchange: Exchange, roster: Roster, note: str | None = None) -> None:
    panel = thief_cards.thief_panel(roster, exchange.book, note)
    await exchange.reply.instead(panel)
