"""Installs Lockwright outside the checkout, from a built wheel and from git, and plays a lock of each kind with each.

python -m tests.installs
"""

import asyncio
import os
import subprocess
import tempfile
import venv
import zipfile
from pathlib import Path

from tests.standin.process import BotProcess, environment
from tests.standin.server import Discord

ROOT = Path(__file__).parents[1]
SCRIPTS = "Scripts" if os.name == "nt" else "bin"
SHIPPED = {".py", ".typed", ".sql", ".toml", ".csv", ".css", ".js", ".ttf", ".txt"}


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, env=environment(), check=True, stdout=subprocess.PIPE, text=True).stdout


async def play(folder, python):
    async with Discord() as discord, BotProcess(discord, folder, python=python) as bot:
        await bot.start()
        card = await discord.new_lock(combination="twist tap turn")
        for label in ("Twist", "Tap", "Turn"):
            await discord.tap(2, card, label)
        assert "**Open**" in card.text
        card = await discord.new_lock("tumbler new", map="diary-clasp")
        await discord.command(2, "thief kit", standard=99)
        while "Auto" in card.buttons:
            await discord.tap(2, card, "Auto")
        assert "**Open**" in card.text and card.files
        assert await bot.stop() == 0 and not discord.violations


def check(source):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        venv.create(folder / "venv", with_pip=True)
        python = str(folder / "venv" / SCRIPTS / "python")
        pip = (python, "-m", "pip", "--quiet", "--disable-pip-version-check")
        if source == "wheel":
            run(*pip, "wheel", "--no-deps", str(ROOT), cwd=folder)
            (wheel,) = folder.glob("*.whl")
            with zipfile.ZipFile(wheel) as contents:
                shipped = [name for name in contents.namelist() if ".dist-info/" not in name]
            assert {name.split("/")[0] for name in shipped} == {"bot", "cogs", "data"}
            catalogues = {file.suffix for file in (ROOT / "data").glob("languages/*.po*")}
            assert {Path(name).suffix for name in shipped} == SHIPPED | catalogues
        run(*pip, "install", str(wheel) if source == "wheel" else f"git+{ROOT.as_uri()}", cwd=folder)
        assert scratch in run(python, "-c", "import bot; print(bot.__file__)", cwd=folder)
        assert "1/3" in run(folder / "venv" / SCRIPTS / "lockwright", "odds", "lock", "--difficulty", "E", cwd=folder)
        asyncio.run(play(folder, python))
    print(f"Installed from {source}, it plays a lock of each kind.")


if __name__ == "__main__":
    check("wheel")
    check("git")
