import shutil
from pathlib import Path

import pytest

from bot.content import BrokenContent, load_rulebook
from tests.table import enabled, open_table, private


@pytest.fixture
def data(tmp_path):
    return Path(
        shutil.copytree(Path(__file__).parents[1] / "data", tmp_path / "data", ignore=shutil.ignore_patterns("*.db*"))
    )


def edit(file, old, new):
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new, 1), "utf-8")


@pytest.mark.parametrize(
    ("name", "old", "new", "fault"),
    [
        ("versions.toml", "errors = 0", "errors = ", "line"),
        ("versions.toml", "errors = 0", "erors = 0", "erors"),
        ("versions.toml", 'default = "E"', 'default = "Z"', "no version called Z"),
        ("versions.toml", 'name = "A"', 'name = "A"\nrule = "One slip {jam} it."', "may use only"),
        ("5e.csv", "0,10,55,F", "0,10,55,Q", "no version called Q"),
        ("5e.csv", "0,10,55,F", "0,ten,55,F", "dc"),
        ("bx.csv", "2,20,C", "3,20,C", "no gap"),
        ("ranks.toml", "break_die = 6", "break_die = 0", "break_die"),
        ("picks.toml", "[fine]", "[superb]", "superb"),
        ("shapes.toml", '"oo/oo"', '"o./.o"', "padlock: Map row 2"),
        ("themes/hacking.toml", '"smack"', '"hack"', "must differ"),
        ("heists/index.toml", '"Journeyman"', '"Wizard"', "Wizard"),
        ("heists/index.toml", "Acrobatics = 5", "Acrobatics = 500", "Acrobatics"),
        ("settings/hacking.toml", 'theme = "hacking"', 'theme = "runes"', "no theme called runes"),
        ("settings/town.toml", '"The yard gate"', '"the water gate"', "two rows are called the water gate"),
        ("settings/town.toml", "prize = {", 'prize = { skill = "Luck",', "take no skill"),
        ("settings/town.toml", '"Athletics"', '"Athletics 2"', "not a check"),
        ("heists/tutorial.csv", ",K,", ",15,", "Row 2, column difficulty"),
    ],
)
def test_a_broken_file_is_named_with_its_fault(data, name, old, new, fault):
    edit(data / name, old, new)
    with pytest.raises(BrokenContent, match=f"data/{name} is broken: .*{fault}"):
        load_rulebook(data)


def test_a_setting_with_too_few_rows_of_a_kind_is_named(data):
    file = data / "settings/hacking.toml"
    file.write_text(file.read_text("utf-8").replace('"tumbler"', '"combination"'), "utf-8")
    with pytest.raises(BrokenContent, match="entrance needs at least 2 that can be a tumbler lock"):
        load_rulebook(data)


def test_a_missing_file_is_named(data):
    (data / "heists/dungeon.csv").unlink()
    with pytest.raises(BrokenContent, match=r"dungeon\.csv cannot be read"):
        load_rulebook(data)


async def test_a_new_theme_version_and_shape_need_no_code_and_a_lock_in_play_outlives_them(data, tmp_path):
    (data / "themes/runes.toml").write_text(
        'actions = ["ash", "birch", "yew"]\nstiff = "wary"\njammed = "sealed"\nopen = "unbound"\njams = "seals"'
    )
    edit(
        data / "versions.toml",
        "[[version]]",
        '[[version]]\nname = "Kind"\nerrors = 4\nrule = "No slip {jams} it."\n\n[[version]]',
    )
    edit(data / "shapes.toml", "[padlock]", '[pair]\nabout = "two"\nmap = "oo"\n\n[padlock]')
    async with open_table(tmp_path / "test.db", load_rulebook(data)) as table:
        assert "2 tumblers" in private(await table.type(table.gm, "tumbler odds", map="pair"))
        await table.type(table.gm, "lock new", theme="runes", difficulty="kind", combination="ash yew ash")
        assert "No slip seals it" in await table.details() and "100% to open" in table.reads()
        table.book = load_rulebook()
        await table.restart()
        await table.taps(table.alice, "Yew", "Birch")
        assert "**Wary**" in table.reads() and enabled(table.card())[0] == "Ash"
