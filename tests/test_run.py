import pytest

import run


@pytest.fixture
def steps(tmp_path, monkeypatch):
    """run.py in a folder of its own, with its commands noted instead of run."""
    for name, path in {"ROOT": "", "VENV": ".venv", "PYTHON": ".venv/python", "STAMP": ".venv/installed.txt"}.items():
        monkeypatch.setattr(run, name, tmp_path / path)
    for name in ("pyproject.toml", "constraints.txt"):
        (tmp_path / name).write_text("one")
    called = []

    def call(command, cwd):
        run.VENV.mkdir(exist_ok=True)
        run.PYTHON.touch()
        called.append("venv" if "venv" in command else command[-1])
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
