"""Starts the bot in a fraction of the time, as a fork of a process that has done its imports and started nothing."""

import multiprocessing
import os
import signal

from tests.standin.launch import launch_in
from tests.standin.server import until

CAN_FORK = "forkserver" in multiprocessing.get_all_start_methods()
PRELOADED = ["tests.standin.warm"]


class ForkedProcess:
    """Has what the tests use of an asyncio subprocess."""

    def __init__(self, arguments, folder, environment, log):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(PRELOADED)
        self._child = context.Process(target=launch_in, args=(folder, environment, log, arguments))
        self._child.start()
        self.pid = self._child.pid

    @property
    def returncode(self):
        return self._child.exitcode

    def send_signal(self, how):
        if self.returncode is not None:
            raise ProcessLookupError
        os.kill(self.pid, how)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    async def wait(self):
        await until(lambda: self.returncode is not None)
        return self.returncode
