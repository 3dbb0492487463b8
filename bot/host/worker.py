"""Runs odds simulations in a worker process, since a busy thread would hold up everybody's taps.

There is one worker at a time. It is started for a question and ends with its answer.
"""

import asyncio
import os
import sys
from pathlib import Path

import msgspec

from bot.host.chance import seeded_dice
from bot.rules.refusals import Refusal
from bot.rules.tumbler.odds import Question, TumblerOdds, simulate

MOST_WAITING = 10
_HOME = Path(__file__).resolve().parents[2]


class Simulator:
    def __init__(self) -> None:
        self._worker = asyncio.Lock()
        self._asking: set[int] = set()

    async def odds(self, user: int, question: Question) -> TumblerOdds:
        if user in self._asking:
            raise Refusal("Your last odds are still being worked out. Ask again when they arrive.")
        if len(self._asking) >= MOST_WAITING:
            raise Refusal("Many people are asking for odds just now. Try again in a minute.")
        self._asking.add(user)
        try:
            async with self._worker:
                return await _ask_worker(question)
        finally:
            self._asking.discard(user)


async def _ask_worker(question: Question) -> TumblerOdds:
    pipe = asyncio.subprocess.PIPE
    # In a session of its own, so that Ctrl-C lets it finish like any tap in flight.
    worker = await asyncio.create_subprocess_exec(
        sys.executable,
        "-m",
        "bot.host.worker",
        stdin=pipe,
        stdout=pipe,
        stderr=asyncio.subprocess.DEVNULL,
        cwd=_HOME,
        start_new_session=True,
    )
    try:
        answer, _ = await worker.communicate(msgspec.json.encode(question))
    finally:
        if worker.returncode is None:
            worker.kill()
    return msgspec.json.decode(answer, type=TumblerOdds)


def _work() -> None:
    if sys.platform != "win32":
        os.nice(10)
    question = msgspec.json.decode(sys.stdin.buffer.read(), type=Question)
    sys.stdout.buffer.write(msgspec.json.encode(simulate(question, seeded_dice())))


if __name__ == "__main__":
    _work()
