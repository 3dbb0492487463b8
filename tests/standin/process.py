"""The bot as a process of its own, in a working folder of its own."""

import asyncio
import os
import signal
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import msgspec

from bot.rules.lock import Lock
from tests.standin.forked import CAN_FORK, ForkedProcess
from tests.standin.server import PATIENCE, until
from tests.standin.wire import TOKEN

LAUNCH = Path(__file__).with_name("launch.py")
SETTINGS = ("DISCORD_TOKEN", "DATABASE_PATH", "DEV_GUILD_ID", "LOG_LEVEL", "RETENTION_DAYS")


def environment(**settings):
    """With none of the settings of whoever runs the tests, above all their token."""
    return {name: value for name, value in os.environ.items() if name not in SETTINGS} | settings


class BotProcess:
    """`forked` starts it quickly. Forks share a hash seed and memory, so it is not for measuring."""

    def __init__(self, discord, folder, *, python=sys.executable, module="bot", forked=False, **settings):
        self.discord, self.folder, self.python, self.module = discord, folder, python, module
        self.settings = {"DISCORD_TOKEN": TOKEN, **settings}
        self.database = folder / "data/lockwright.db"
        self.forked, self.process = forked, None

    async def __aenter__(self):
        return self

    async def __aexit__(self, *exception):
        if self.process and self.process.returncode is None:
            await self.stop(signal.SIGKILL if hasattr(signal, "SIGKILL") else signal.SIGTERM)

    async def spawn(self, *flags, **settings):
        arguments, env = [str(self.discord.port), self.module, *flags], environment(**self.settings | settings)
        with (self.folder / "log.txt").open("ab") as log:
            if self.forked and CAN_FORK:
                self.process = ForkedProcess(arguments, self.folder, env, Path(log.name))
            else:
                self.process = await asyncio.create_subprocess_exec(
                    self.python, LAUNCH, *arguments, cwd=self.folder, env=env, stdout=log, stderr=log
                )

    async def start(self, *flags, **settings):
        logins = len(self.discord.identified)
        await self.spawn(*flags, **settings)
        await until(lambda: len(self.discord.identified) > logins or self.process.returncode is not None)
        assert self.process.returncode is None, self.log

    async def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return await self.ended()

    async def ended(self):
        return await asyncio.wait_for(self.process.wait(), PATIENCE)

    @property
    def log(self):
        return (self.folder / "log.txt").read_text("utf-8", "replace")

    def query(self, sql, *values):
        with closing(sqlite3.connect(self.database)) as connection:
            return connection.execute(sql, values).fetchall()

    def change(self, sql):
        with closing(sqlite3.connect(self.database)) as connection, connection:
            connection.execute(sql)

    def locks(self):
        return [msgspec.json.decode(state, type=Lock) for (state,) in self.query("SELECT state FROM locks ORDER BY id")]
