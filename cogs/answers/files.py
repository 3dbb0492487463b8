"""Reading a file that came with a command or a form."""

from typing import ParamSpec, TypeVar

import discord

from bot.files.formats import check_size, needs_worker
from bot.host.worker import Job
from bot.rules.refusals import Refusal
from cogs.exchange import Exchange

P = ParamSpec("P")
T = TypeVar("T")


async def fetch(exchange: Exchange, file: discord.Attachment) -> bytes:
    check_size(file.size)
    exchange.spend("heavy")
    data = await exchange.reply.download(file)
    if data is None:
        raise Refusal("Discord would not give me that file. Nothing was started or added: please attach it again.")
    return data


async def read(exchange: Exchange, data: bytes | None, job: Job[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Runs a job that reads `data`: in the worker, unless there is too little to be worth a process."""
    if data and needs_worker(data):
        return await exchange.services.worker.run(exchange.caller.person.id, job, *args, **kwargs)
    return job.work(*args, **kwargs)
