"""Decodes a button, menu or form and dispatches it. Its id says all there is to know, so it outlives any restart."""

from collections.abc import Awaitable, Mapping
from typing import Any

import discord
from discord.ext import commands

from bot.cards import ids
from bot.cards.components import submitted
from bot.cards.help import TOPICS
from bot.cards.notices import notice
from bot.chat.client import Lockwright
from bot.play.locks.finding import Tapped
from bot.rules.refusals import Refusal
from bot.rules.taps import Move
from bot.words import msg
from cogs.answers import (
    assists,
    boosts,
    campaigns,
    editor,
    exports,
    generated,
    gms,
    heists,
    library,
    locks,
    privacy,
    reference,
    routes,
    tables,
    thieves,
)
from cogs.exchange import Exchange, Interaction, serve
from cogs.labels import accept_labels
from cogs.suggestions import SUGGESTERS


class Router(commands.Cog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            if interaction.client.services.flood.is_repeat(interaction.id):
                return
            await serve(interaction, _dispatch, interaction.data or {})


def _dispatch(exchange: Exchange, data: Mapping[str, Any]) -> Awaitable[Any]:
    tapped = ids.read_id(data.get("custom_id", ""))
    chosen = "".join(data.get("values") or ())
    number = int(chosen) if chosen.isdecimal() and len(chosen) < 20 and int(chosen) < 2**63 else 0
    filled = submitted(data.get("components") or [])
    match tapped:
        case ids.NumberForm(lock, revision, kind, detail):
            return locks.move_with_number(exchange, Tapped(lock, revision), Move(kind, detail, compares=True), filled)
        case ids.MoveForm(lock, revision, kind):
            return locks.move(exchange, Tapped(lock, revision), Move(kind, "".join(filled.values())), "card")
        case ids.OpenMoveForm(lock):
            return locks.open_move_form(exchange, lock)
        case ids.WorkItOut(lock):
            return locks.work_it_out(exchange, lock)
        case ids.Follow(lock):
            return locks.follow(exchange, lock)
        case ids.RefuseAsk():
            return assists.refuse_from_dm(exchange, tapped, filled)
        case ids.PlayAside(lock, revision, kind, detail):
            return locks.move(exchange, Tapped(lock, revision), Move(kind, chosen or detail), "aside")
        case ids.Play(lock, revision, kind, detail):
            move = Move(kind, chosen or detail, onward=True, compares=True)
            return locks.move(exchange, Tapped(lock, revision), move, "card")
        case ids.ResultThenGuess(lock, revision, result, guess):
            return locks.move(exchange, Tapped(lock, revision), Move("guess", guess, result=result), "aside")
        case ids.MendPicks(lock):
            return thieves.mend_picks(exchange, lock)
        case ids.KitBack():
            return thieves.take_back_restock(exchange, tapped)
        case ids.AskRule():
            return gms.ask_control(exchange, tapped)
        case ids.OpenBoost(lock):
            return boosts.open_form(exchange, lock)
        case ids.BoostForm(lock):
            return boosts.submit(exchange, lock, filled)
        case ids.PlayAnyTime(lock, kind):
            return locks.move(exchange, Tapped(lock), Move(kind, chosen), "aside")
        case ids.OpenMore(lock):
            return locks.open_more(exchange, Tapped(lock))
        case ids.TakeOver(lock):
            return locks.move(exchange, Tapped(lock), Move("takeover"), "aside")
        case ids.AskGiveUp(lock):
            return locks.ask_give_up(exchange, lock)
        case ids.ShowCard(lock):
            return locks.show(exchange, Tapped(number or lock))
        case ids.OpenPanel(lock):
            return gms.open_panel(exchange, Tapped(lock))
        case ids.Rule(lock, revision, control):
            return gms.use_control(exchange, Tapped(lock, revision), control)
        case ids.EditLock():
            return gms.edit_step(exchange, tapped)
        case ids.EditLockForm():
            return gms.submit_edit(exchange, tapped, filled)
        case ids.NextLock(lock):
            return heists.next_lock(exchange, Tapped(lock))
        case ids.OpenAssist(lock):
            return assists.open_assist(exchange, lock)
        case ids.GiveAssist():
            return assists.give(exchange, tapped, filled)
        case ids.AnswerAsk():
            return assists.answer(exchange, tapped)
        case ids.TakeWay():
            return routes.take_way(exchange, tapped)
        case ids.WayMenu(heist):
            return routes.take_way(exchange, ids.TakeWay(heist, number))
        case ids.PostRow(heist, row):
            return routes.post_chosen(exchange, heist, number or row)
        case ids.OpenMap(heist):
            return routes.show_board(exchange, heist)
        case ids.Leave():
            return routes.leave(exchange, tapped)
        case ids.Resume(heist):
            return routes.resume(exchange, heist)
        case ids.Solo():
            return generated.step(exchange, tapped)
        case ids.CampaignStep():
            return campaigns.step(exchange, tapped)
        case ids.TakeJob():
            return campaigns.take_job(exchange, tapped)
        case ids.Buy():
            return campaigns.buy(exchange, tapped)
        case ids.SetLanguage(code):
            return tables.take_offer(exchange, code)
        case ids.SkillsForm():
            return thieves.skills_form(exchange, tapped, filled)
        case ids.Begin(heist):
            return heists.begin(exchange, heist)
        case ids.RowsForm(heist):
            return heists.add_rows(exchange, heist, filled.get("rows", ""))
        case ids.Editor():
            return editor.step(exchange, tapped, number)
        case ids.EditorForm():
            return editor.submit(exchange, tapped, filled)
        case ids.OpenEditorForm():
            return editor.open_form(exchange, tapped)
        case ids.SaveHeist():
            return library.save_step(exchange, tapped, filled)
        case ids.Library():
            return library.step(exchange, tapped, number)
        case ids.Page():
            return reference.page(exchange, tapped)
        case ids.LogPage():
            return reference.turn_log(exchange, tapped)
        case ids.LogPart():
            return exports.more_of_log(exchange, tapped)
        case ids.DataPart():
            return exports.own_data(exchange, tapped)
        case ids.Sheets():
            return thieves.panel_step(exchange, tapped, chosen)
        case ids.SheetForm():
            return thieves.sheet_form(exchange, tapped, filled)
        case ids.KitForm():
            return thieves.kit_form(exchange, tapped, filled)
        case ids.Adopt(sample, heist):
            return thieves.adopt(exchange, sample, heist)
        case ids.Help(topic):
            return reference.help_on(
                exchange, next((each for each in TOPICS if each == chosen), topic), in_place=bool(chosen)
            )
        case ids.Privacy(step):
            return privacy.step(exchange, step)
        case ids.Cancel():
            return exchange.reply.instead(notice(msg("Nothing was changed.")))
        case _:
            raise Refusal(msg("I don't know that button, so nothing was played. /lock show posts a fresh card."))


async def setup(bot: Lockwright) -> None:
    """It is loaded last, when the tree has every command."""
    accept_labels(bot.tree, SUGGESTERS)
    await bot.add_cog(Router())
