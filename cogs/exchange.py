"""One interaction from arrival to answer: the guards, the transactions, and what is said when something fails."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable
from typing import Concatenate, ParamSpec, TypeVar

import discord

from bot.cards.notices import notice, refused
from bot.cards.parts import Card
from bot.chat.client import Lockwright
from bot.chat.replies import Reply
from bot.host.flood import Cost
from bot.host.logs import safe_traceback
from bot.play.request import Caller, Request
from bot.rules.events import Person
from bot.rules.refusals import Refusal
from bot.rules.typed import one_line
from bot.store.database import StorageTrouble, Transaction

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")
Interaction = discord.Interaction[Lockwright]


class Exchange:
    def __init__(self, interaction: Interaction) -> None:
        self.services = interaction.client.services
        self.book = self.services.book
        self.caller = _caller(interaction)
        self.reply = Reply(interaction)
        self.saved = False
        self._server = interaction.guild_id or "@me"

    async def play(self, step: Callable[Concatenate[Request, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """The interaction's one change to the game, saved before anything is said."""

        def work(db: Transaction) -> T:
            request = self._request(db)
            request.claim()
            return step(request, *args, **kwargs)

        result = await self.services.database.write(work)
        self.saved = True
        return result

    async def look(self, step: Callable[Concatenate[Request, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await self.services.database.read(lambda db: step(self._request(db), *args, **kwargs))

    async def bookkeep(self, step: Callable[Concatenate[Request, P], T], *args: P.args, **kwargs: P.kwargs) -> T | None:
        """Bookkeeping after the reply, such as a card's message id. The game is right without it."""
        try:
            return await self.services.database.write(lambda db: step(self._request(db), *args, **kwargs))
        except StorageTrouble as trouble:
            log.warning("The database is %s, so a note about a card was not saved.", trouble)
            return None

    def spend(self, cost: Cost) -> None:
        if wait := self.services.flood.wait(self.caller.person.id, cost):
            raise Refusal(f"Slow down a little: that was a lot at once. Try again in {math.ceil(wait)} s.")

    def link(self, message: int | None) -> str:
        return f"https://discord.com/channels/{self._server}/{self.caller.channel}" + (f"/{message}" if message else "")

    def _request(self, db: Transaction) -> Request:
        return Request(db, self.book, self.services.dice, self.services.now(), self.caller)


async def serve(
    interaction: Interaction,
    answer: Callable[Concatenate[Exchange, P], Awaitable[None]],
    *args: P.args,
    **kwargs: P.kwargs,
) -> None:
    """Runs `answer`. Whatever goes wrong in it, the user hears something."""
    services, task = interaction.client.services, asyncio.current_task()
    assert task is not None
    exchange = Exchange(interaction)
    services.in_flight.add(task)
    try:
        if services.closing:
            raise Refusal("The bot is restarting, so nothing was played. Try again in a moment.")
        exchange.spend("command" if interaction.type is discord.InteractionType.application_command else "tap")
        await answer(exchange, *args, **kwargs)
    except Exception as error:
        explanation = _explain(error, exchange.saved)
        if interaction.type is discord.InteractionType.autocomplete:
            await exchange.reply.suggest({})
        else:
            await exchange.reply.private(explanation)
    finally:
        await exchange.reply.close()
        services.in_flight.discard(task)


def _explain(error: Exception, saved: bool) -> Card:
    """Logs what is the host's to know, and gives what is the user's."""
    if isinstance(error, Refusal):
        return refused(error)
    state = "What you did was saved, and /lock show shows it." if saved else "Nothing was changed. Please try again."
    if isinstance(error, StorageTrouble):
        log.log(logging.WARNING if str(error) == "busy" else logging.ERROR, "The database is %s.", error)
        return notice(f"The bot's database is {error}. {state} If it goes on, tell whoever hosts the bot.")
    log.error("An interaction failed:\n%s", safe_traceback(error))
    return notice(f"Sorry, something went wrong on my side. {state}")


def _caller(interaction: Interaction) -> Caller:
    here = interaction.channel_id or 0
    return Caller(
        interaction=interaction.id,
        person=Person(interaction.user.id, one_line(interaction.user.display_name)),
        place=interaction.guild_id or here,
        channel=here,
        notebook=_shares_with(interaction) or here,
        manages_server=interaction.permissions.manage_guild or interaction.permissions.administrator,
        alone=interaction.context.dm_channel,
    )


def _shares_with(interaction: Interaction) -> int | None:
    """A public thread shares its parent's notebook. A forum's posts are separate tables, and don't.

    On a server that lacks the bot the two can't be told apart, so neither shares.
    """
    thread = interaction.channel
    if not isinstance(thread, discord.Thread) or not interaction.client.get_guild(thread.guild.id):
        return None
    return None if thread.is_private() or isinstance(thread.parent, discord.ForumChannel) else thread.parent_id
