import pytest

from bot.rules.check.design import CheckDesign, read_check
from bot.rules.heist.haul import haul_of
from bot.rules.refusals import BadOption


@pytest.mark.parametrize(
    "typed",
    [
        *("Stealth DC 13", "dc13 stealth", "StealthDC13", "13 Stealth", "Stealth: 13", "Stealth = 13", "Stealth 13+"),
        *("Stealth (DC 13)", "(DC 13) Stealth", "Stealth [DC 13]", "Stealth check, DC 13.", "Stealth vs. DC 13"),
        *("Make a DC 13 Stealth check", "Stealth 13.0", "Stealth 13,0", "Stealth\xa0DC\xa0１３", "Stealth – 13 DC"),
    ],
)
def test_a_check_as_people_type_it(typed):
    assert read_check(typed) == CheckDesign("Stealth", 13)


@pytest.mark.parametrize("typed", ["DC 13 Dexterity (Acrobatics) check", "Dexterity (Acrobatics) (DC 13)"])
def test_a_skill_keeps_its_own_brackets(typed):
    assert read_check(typed) == CheckDesign("Dexterity (Acrobatics)", 13)


@pytest.mark.parametrize(
    "typed", ["Stealth", "DC 13", "Stealth +5", "Stealth d20", "Stealth 13.5", "Hide 45%", "Hide 0"]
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
        *(([thing], [], [thing]) for thing in ("2d6 gp", "50 gp gem", "1st edition", "salt, and pepper", "0.125 oz")),
    ],
)
def test_loot_as_people_type_it(loots, amounts, things):
    haul = haul_of(loots)
    assert ([f"{each.count} {each.unit}" for each in haul.amounts], list(haul.things)) == (amounts, things)
