import pytest

from bot.rules.check.design import CheckDesign, read_check
from bot.rules.heist.haul import haul_of
from bot.rules.heist.loot_dice import as_rolled, roll_loot
from bot.rules.refusals import BadOption
from bot.rules.spec import read_spec
from bot.rules.thief import Sheet
from bot.rules.typed import read_flag
from tests.dice import BOOK, Script


@pytest.mark.parametrize(
    "typed",
    [
        *("Stealth DC 13", "dc13 stealth", "StealthDC13", "13 Stealth", "Stealth: 13", "Stealth = 13", "Stealth 13+"),
        *("Stealth (DC 13)", "(DC 13) Stealth", "Stealth [DC 13]", "Stealth check, DC 13.", "Stealth vs. DC 13"),
        *("Make a DC 13 Stealth check", "Stealth 13.0", "Stealth 13,0", "Stealth\xa0DC\xa0１３", "Stealth – 13 DC"),
        *("Stealth CD 13", "Stealth (DD 13)", "sg13 stealth", "Stealth 13 CD", "StealthSG13", "Stealth C.D. 13"),
    ],
)
def test_a_check_as_people_type_it(typed):
    assert read_check(typed) == CheckDesign("Stealth", 13)


@pytest.mark.parametrize("typed", ["DC 13 Dexterity (Acrobatics) check", "Dexterity (Acrobatics) (DC 13)"])
def test_a_skill_keeps_its_own_brackets(typed):
    assert read_check(typed) == CheckDesign("Dexterity (Acrobatics)", 13)


@pytest.mark.parametrize(
    "typed", ["Stealth", "DC 13", "Stealth +5", "Stealth d20", "Stealth 13.5", "Hide 145%", "Hide 0"]
)
def test_what_is_no_check(typed):
    with pytest.raises(BadOption):
        read_check(typed)


@pytest.mark.parametrize(
    ("loots", "amounts", "things"),
    [
        (["300gp", "1,200 GP.", "1.200 g.p.", "1 200 gp", "gp 100", "1.5k gp"], ["5500 gp"], []),
        (["300 gp 20 sp", "1 gp,2 sp", "1gp+2sp", "1 gp & 2 sp"], ["303 gp", "26 sp"], []),
        (["1 crown", "5 crowns", "2 x crowns", "$1,200.50"], ["8 crowns", "1200.50 $"], []),
        (["300 gp, +1 sword", "a cloak and dagger and 5 gp"], ["305 gp"], ["+1 sword", "a cloak and dagger"]),
        (["120 gp in a sack", "30 gold", "5 gp"], ["155 gp"], []),
        (
            ["1 Gold Piece", "2 gold coins.", "a small pouch of 4 gp", "8 gp, in a purse", "16gp under the bed"],
            ["31 gp"],
            [],
        ),
        (["3 silver", "4 sp (in the top drawer)", "2 silver rings"], ["7 sp", "2 silver rings"], []),
        (
            ["900 crowns", "1920 Crowns in a chest", "1850 glim", "1500 Zorkmid"],
            ["2820 crowns", "1850 glim", "1500 Zorkmid"],
            [],
        ),
        (["1920 Glim", "5 Glim", "5 pounds", "2 pounds", "1925 Gil"], ["1925 Glim", "7 pounds", "1925 Gil"], []),
        *(([thing] * 2, [], [thing] * 2) for thing in ("10 foot pole", "50 ft rope", "2 pounds of tea", "9mm pistol")),
        *(([thing], [], [thing]) for thing in ("1920 Bordeaux", "1900 port", "1961 Petrus", "1920s dress")),
        *(([thing], [], [thing]) for thing in ("120 gp in gems", "2 ships in a bottle", "9 gp in a box with a ruby")),
        *(([thing], [], [thing]) for thing in ("2d6 gp", "50 gp gem", "1st edition", "salt, and pepper", "0.125 oz")),
    ],
)
def test_loot_as_people_type_it(loots, amounts, things):
    haul = haul_of(loots)
    assert ([f"{each.count} {each.unit}" for each in haul.amounts], list(haul.things)) == (amounts, things)


@pytest.mark.parametrize(
    ("loot", "rolls", "rolled"),
    [
        ("2d6 gp", [(6, 3), (6, 4)], "7 gp"),
        *((loot, [(6, 3)], "30 gp") for loot in ("1d6 x 10 gp", "d6×10 gp", "1W6*10 gp", "10 x 1d6 gp")),
        ("1d6 + 2 gp, 1d6 sp and 1d4 rubies", [(6, 1), (6, 5), (4, 2)], "3 gp, 5 sp and 2 rubies"),
        ("(1d4+1d6) x 1.000gp", [(4, 1), (6, 1)], "2,000gp"),
        ("1d4-3 gp", [(4, 1)], "0 gp"),
        ("a gem worth 1d100 gold", [(100, 42)], "a gem worth 42 gold"),
        ("2 d6 gp", [(6, 1), (6, 2)], "3 gp"),
        ("a purse of 1d6 crowns", [(6, 2)], "a purse of 2 crowns"),
        ("$1d6", [(6, 2)], "$2"),
        *((loot, [], loot) for loot in ("a potion (2d4+2)", "a dagger, 1d4 piercing", "a loaded d20", "T34 tank")),
        *((loot, [], loot) for loot in ("999d6 gp", "1d0 gp", "1d99999 gp", "a sword, 1d8", "2 d20 dice")),
    ],
)
def test_loot_dice_as_people_type_them(loot, rolls, rolled):
    totals = roll_loot(loot, (), Script(*rolls))
    assert as_rolled(loot, totals) == rolled and roll_loot(loot, totals, Script()) == totals


@pytest.mark.parametrize(
    ("on_sheet", "asked", "bonus"),
    [
        *(
            ({"Stealth": 7, "Dexterity": 2}, each, 7)
            for each in ("Dexterity (Stealth)", "Stealth (Dex)", "DEX/stealth")
        ),
        ({"Dexterity (Stealth)": 7}, "Stealth", 7),
        ({"Sleight of Hand": 7}, "Sleight-of-hand", 7),
        ({"Discretion": 7}, "Discrétion", 7),
        ({"Thieves' tools": 7}, "Dexterity (Thieves’ Tools)", 7),
        ({"Athletics": 7}, "Athletics (climbing)", 7),
        ({"Stealth": 2, "Dexterity (Stealth)": 7}, "dexterity (stealth)", 7),
        ({"Dexterity": 7}, "Dexterity (Stealth)", None),
        ({"Destreza": 7}, "Destreza (Furtividade)", None),
        ({"Lore (History)": 7}, "Lore (Arcana)", None),
        ({"Str (Intimidation)": 7, "Cha (Intimidation)": 1}, "Intimidation", None),
    ],
)
def test_a_skill_is_found_on_a_sheet_only_if_it_is_the_one_meant(on_sheet, asked, bonus):
    assert Sheet(skills=on_sheet).skill(asked) == bonus


@pytest.mark.parametrize("skill", ["Odd", "Msg", "Abcd"])
def test_the_end_of_a_skill_is_no_word_for_dc(skill):
    assert read_check(f"{skill} 13") == CheckDesign(skill, 13)


@pytest.mark.parametrize(
    ("game", "typed", "clean"),
    [
        *(("combination", {"difficulty": each}, {"difficulty": "DC 13"}) for each in ("CD 13", "dd13", "13 SG")),
        ("combination", {"difficulty": "test CD 13"}, {"difficulty": "test 13"}),
        *(("combination", {"force": each}, {"force": "13"}) for each in ("CD 13", "Stärke (SG 13)", "Force DD 13")),
        *(("combination", {"force": each}, {}) for each in ("FALSO", "FAUX", "ЛОЖЬ")),
        ("tumbler", {"movement": "1W4"}, {"movement": "d4"}),
        ("tumbler", {"movement": "2к4"}, {"movement": "2d4"}),
    ],
)
def test_an_option_in_another_language_is_the_same_option(game, typed, clean):
    assert read_spec(game, typed, BOOK) == read_spec(game, clean, BOOK)


@pytest.mark.parametrize(
    "pair",
    ["VERDADEIRO FALSO", "ИСТИНА ЛОЖЬ", "PRAWDA FAŁSZ", "DOĞRU YANLIŞ", "SANT FALSKT", "Sí No", "sim nao", "☑️ ☐"],
)
def test_yes_and_no_as_spreadsheets_save_them(pair):
    assert [read_flag({"goal": word}, "goal") for word in pair.split()] == [True, False]
