import ast
from collections import Counter
from pathlib import Path

from tests.fixtures.names import defined_in

ROOT = Path(__file__).parents[1]


def test_no_two_types_share_a_name():
    files = [file for package in ("bot", "cogs") for file in (ROOT / package).rglob("*.py")]
    names = Counter(
        name
        for file in files
        if "_wrappers" not in file.parts
        for name, _ in defined_in(ast.parse(file.read_text("utf-8")).body)
        if name[0].isupper() and not name.isupper()
    )
    assert [name for name, count in names.items() if count > 1] == [] and len(names) > 100
