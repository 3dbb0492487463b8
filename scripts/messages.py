"""python -m scripts.messages: gathers every message into the template that translations start from."""

import ast
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

ROOT = Path(__file__).resolve().parents[1]
TEMPLATE = ROOT / "data" / "languages" / "messages.pot"
_FUNCTIONS = {
    ("msg", False): "gettext",
    ("msg", True): "pgettext",
    ("plural", False): "ngettext",
    ("plural", True): "npgettext",
}


def template() -> Catalog:
    catalogue = Catalog(project="Lockwright", fuzzy=False)
    for file in sorted(file for package in ("bot", "cogs") for file in (ROOT / package).rglob("*.py")):
        # Babel's annotation describes what it gives, not what a reader must.
        for line, message, _, context in extract_from_file(_calls, file):  # type: ignore[arg-type]
            catalogue.add(message, locations=[(file.relative_to(ROOT).as_posix(), line)], context=context)
    return catalogue


def _calls(file: IO[bytes], *_: Any, **__: Any) -> Iterator[tuple[int, str, tuple[str, ...], list[str]]]:
    """Babel's own reader of Python misses a message that is a parameter of another."""
    calls = (node for node in ast.walk(ast.parse(file.read())) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if isinstance(call.func, ast.Name) and call.func.id in ("msg", "plural"):
            context = [keyword.value for keyword in call.keywords if keyword.arg == "context"]
            strings = [*context, *call.args[: 1 if call.func.id == "msg" else 2]]
            if not all(isinstance(each, ast.Constant) for each in strings):
                raise ValueError(f"{file.name}, line {call.lineno}: a message must be written out whole.")
            yield call.lineno, _FUNCTIONS[call.func.id, bool(context)], tuple(map(ast.literal_eval, strings)), []


if __name__ == "__main__":
    TEMPLATE.parent.mkdir(exist_ok=True)
    with TEMPLATE.open("wb") as out:
        write_po(out, template(), width=120, include_lineno=False)
