import io
import subprocess
import sys
import tarfile

import pytest

import run


@pytest.fixture
def steps(tmp_path, monkeypatch):
    """run.py in a folder of its own, with its commands noted instead of run."""
    for name, path in {"ROOT": "", "VENV": ".venv", "PYTHON": ".venv/python", "STAMP": ".venv/installed.txt"}.items():
        monkeypatch.setattr(run, name, tmp_path / path)
    monkeypatch.setattr(run, "LOG", tmp_path / ".venv/pip.log")
    for name in ("pyproject.toml", "constraints.txt"):
        (tmp_path / name).write_text("one")
    called = []

    def call(command, cwd):
        run.VENV.mkdir(exist_ok=True)
        run.PYTHON.touch()
        called.append("venv" if "venv" in command else command[-1])
        if (tmp_path / "offline").exists():
            run.LOG.write_text("WARNING: Retrying (Retry(total=4)) after connection broken by 'NewConnectionError'")
        return int((tmp_path / "offline").exists())

    monkeypatch.setattr(run.subprocess, "call", call)
    return called


def test_it_installs_once_and_again_when_the_dependencies_change(steps, tmp_path):
    for extra in ("practice", "practice", "dev", "practice"):
        run.set_up(extra)
    (tmp_path / "constraints.txt").write_text("two")
    run.set_up("practice")
    assert steps == ["venv", ".[practice]", ".[dev]", ".[practice]"]


def test_a_failed_install_says_so_and_is_tried_again(steps, tmp_path):
    run.set_up("practice")
    (tmp_path / "offline").touch()
    with pytest.raises(SystemExit, match="internet connection"):
        run.set_up("dev")
    (tmp_path / "offline").unlink()
    run.set_up("dev")
    assert steps[-2:] == [".[dev]", ".[dev]"]


def test_a_package_with_no_wheel_is_named_from_what_pip_really_logs(tmp_path):
    project = b'[build-system]\nrequires = []\nbuild-backend = "a_missing_compiler"\n'
    with tarfile.open(tmp_path / "rusty_lock-1.0.tar.gz", "w:gz") as source:
        entry = tarfile.TarInfo("rusty_lock-1.0/pyproject.toml")
        entry.size = len(project)
        source.addfile(entry, io.BytesIO(project))
    pip = [sys.executable, "-m", "pip", "install", "--dry-run", "--no-index", "--no-build-isolation", "--log", "log"]
    assert subprocess.run([*pip, "-f", ".", "rusty-lock"], cwd=tmp_path, capture_output=True).returncode
    advice = run.advice_from((tmp_path / "log").read_text("utf-8"))
    assert "(wheel) of rusty_lock for" in advice and "docs/hosting.md" in advice and "internet" not in advice


@pytest.mark.parametrize(
    ("log", "words"),
    [
        ("Downloading a-1.0.tar.gz\nUsing cached b-2.tar.gz\nCreated wheel for a: x\nFailed to build b", "of b for"),
        ("Downloading a-1.0.tar.gz\nRead timed out.", "internet connection"),
        ("OSError: [Errno 28] No space left on device", "disk is full"),
        ("ERROR: Permission denied", "pip's last lines"),
    ],
)
def test_a_failed_install_is_put_down_to_its_own_cause(log, words):
    assert words in run.advice_from(log)
