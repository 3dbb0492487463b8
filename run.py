"""Sets up .venv, then runs the bot, the practice table or the tests. Standard library only."""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "installed.txt"


def step(doing: str, command: "list[str]", advice: str) -> None:
    print(f"{doing}...", flush=True)
    if subprocess.call(command, cwd=ROOT):
        sys.exit(f"{doing} failed. {advice}")


def set_up(extra: str) -> None:
    """Installs again whenever the dependencies, or the folder's place, have changed."""
    wanted = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    digest = hashlib.sha256(wanted + os.fsencode(ROOT)).hexdigest()
    installed = STAMP.read_text() if STAMP.exists() and PYTHON.exists() else ""
    if installed in (f"{digest} {extra}", f"{digest} dev"):
        return
    if not installed:
        advice = "On Debian or Ubuntu, install python3-venv and try again."
        step("Making a private Python in .venv", [sys.executable, "-m", "venv", str(VENV)], advice)
    install = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "-c", "constraints.txt"]
    advice = "Check your internet connection and try again."
    step("Installing what Lockwright needs (about a minute)", [*install, "-e", f".[{extra}]"], advice)
    STAMP.write_text(f"{digest} {extra}")


def hand_over(arguments: "list[str]") -> None:
    command = [str(PYTHON), "-m", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)  # The bot itself must get SIGTERM, to finish its taps.
    signal.signal(signal.SIGINT, lambda *_: None)  # Windows sends Ctrl-C to the bot too: wait for it.
    sys.exit(subprocess.call(command))


def main(arguments: "list[str]") -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is what an older Python meets first
        sys.exit("Lockwright needs Python 3.11 or newer: https://www.python.org/downloads/")
    testing = arguments[:1] == ["test"]
    set_up("dev" if testing else "practice")
    if testing:
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Or every test compiles the cogs again.
    if testing or not (arguments or Path(".env").exists()):
        os.chdir(ROOT)
    hand_over(["pytest", *arguments[1:]] if testing else ["bot", *(arguments or ["--or-practice"])])


if __name__ == "__main__":
    main(sys.argv[1:])
