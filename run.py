"""Sets up .venv, then runs the bot, the practice table or the tests. Standard library only."""

import hashlib
import os
import re
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "installed.txt"
LOG = VENV / "pip.log"


def succeeds(doing: str, command: "list[str]") -> bool:
    print(f"{doing}...", flush=True)
    return subprocess.call(command, cwd=ROOT) == 0


def advice_from(log: str) -> str:
    """Why pip failed. It fetches a package's source only if that has no wheel for this computer."""
    sources = re.findall(r"(?:Downloading|Using cached|Processing) (?:\S*[/\\])?([\w.-]+)-\d[\w.]*\.tar\.gz", log)
    built = re.findall(r"Created wheel for ([\w.-]+):", log)
    unbuilt = [name for name in dict.fromkeys(sources) if name not in built]
    if unbuilt and re.search(r"exited with \d+|Failed (?:building|to build)|BackendUnavailable", log):
        return (
            f"There is no ready-made build (wheel) of {', '.join(unbuilt)} for Python {sys.version.split()[0]} on "
            f"{sysconfig.get_platform()}, and building from source did not work. Delete the .venv folder and use a "
            "Python and a system that docs/hosting.md lists, or install C and Rust compilers and try again."
        )
    if "No space left on device" in log:
        return "The disk is full. Make some room and try again."
    if re.search(r"connection broken by|Could not fetch URL|timed out", log):
        return "Check your internet connection and try again."
    return f"The reason is in pip's last lines above, and in {LOG}."


def set_up(extra: str) -> None:
    """Installs again whenever the dependencies, or the folder's place, have changed."""
    wanted = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    digest = hashlib.sha256(wanted + os.fsencode(ROOT)).hexdigest()
    installed = STAMP.read_text() if STAMP.exists() and PYTHON.exists() else ""
    if installed in (f"{digest} {extra}", f"{digest} dev"):
        return
    if not installed and not succeeds("Making a private Python in .venv", [sys.executable, "-m", "venv", str(VENV)]):
        sys.exit("Making a private Python failed. On Debian or Ubuntu, install python3-venv and try again.")
    LOG.write_text("")  # pip adds to it.
    install = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "--prefer-binary", "--log", str(LOG)]
    install += ["-c", "constraints.txt", "-e", f".[{extra}]"]
    if not succeeds("Installing what Lockwright needs (about a minute)", install):
        sys.exit(f"Installing failed. {advice_from(LOG.read_text('utf-8', 'replace'))}")
    LOG.unlink()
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
