"""Starting a bot on a stand-in of its own, and reading its memory from Linux."""

import re
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from typing import Any, Literal

from tests.standin.process import BotProcess
from tests.standin.server import Discord


async def start(stack: AsyncExitStack, folder: Path, module: str = "bot") -> Any:
    discord = await stack.enter_async_context(Discord(checking=False))
    bot = await stack.enter_async_context(BotProcess(discord, folder, module=module))
    await bot.start()
    return bot


def megabytes(pid: int, kind: Literal["VmRSS", "VmHWM"] = "VmRSS") -> float:
    """Resident now, or at its peak. 0 for a process that has ended."""
    with suppress(FileNotFoundError, ProcessLookupError):
        if found := re.search(rf"{kind}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text()):
            return int(found[1]) * 1024 / 1e6
    return 0


def workers_of(pid: int) -> list[int]:
    return [int(child) for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]
