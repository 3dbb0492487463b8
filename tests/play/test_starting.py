"""Boost, reliable, the word about a better thief, own rolls and ranks, at the table."""

import json

from bot.host.cli import main
from tests import forms
from tests.budget import budget_faults, rows
from tests.table import buttons, private, said, text

CHECK = b"name,check,difficulty\nChute,Acrobatics DC 13,\nDoor,,DC 20\n"


async def boost(table, who, *rolls, **filled):
    form = await table.tap(who, "Boost")
    table.dice.next[:] = rolls
    return await who.submit_modal(form, filled)


async def log(table):
    return private(await table.tap(table.gm, "Log"))


async def test_one_form_takes_the_missing_modifier_rolls_in_public_and_starts(table):
    await table.type(table.gm, "lock new", difficulty="DC 15")
    assert rows(table.card())[0] == ["Start", "Boost"]
    await boost(table, table.alice, 3, modifier="+5", boost="1d4", edge=["Advantage"])
    assert "Boost: 1d4 → +3, advantage" in table.reads() and "75% to open" in table.reads()
    assert "Version H · DC 15 at +8, advantage" in await table.details() and budget_faults(table.card()) == []
    assert "Alice: Boost: 1d4 → 3, advantage. Started on version H" in await log(table)
    assert "**5e** +5:" in private(await table.type(table.alice, "thief show"))


async def test_a_boost_is_spent_even_if_turned_away_until_it_is_undone(table):
    await table.type(table.gm, "lock new", difficulty="DC 25")
    await table.type(table.alice, "thief set", modifier=2)
    assert "still impossible at +4" in said(await boost(table, table.alice, 1, boost="d8+1"))
    assert "Too hard for Alice" in table.reads() and "Anyone may try" in table.reads()
    assert "1d8 → 1, +1, making +2. Impossible at +4" in (await log(table)).replace("\\", "")
    await table.restart()
    assert "your one boost" in private(await table.tap(table.alice, "Boost"))
    await boost(table, table.bob, modifier="0", boost="1")
    await table.taps(table.gm, "GM", "Undo", "Undo")
    await boost(table, table.alice, 8, boost="d8+1")
    assert "Version E · DC 25 at +11" in await table.details()


async def test_a_boost_and_the_locks_own_edge_cancel(table):
    await table.type(table.gm, "lock new", difficulty="test 15", edge="disadvantage")
    await boost(table, table.alice, 12, 1, modifier="3", edge=["Advantage"])
    assert "edges cancel. Rolled 12 +3" in table.reads()
    await table.taps(table.gm, "GM", "Undo")
    assert "disadvantage" in await table.details()


async def test_a_bad_boost_spends_nothing_and_loses_nothing_that_was_typed(table):
    await table.type(table.gm, "lock new", difficulty="DC 15")
    before = table.locks()
    for filled, cause, kept in (
        ({"boost": "2", "modifier": "lots"}, "won't do for Thieves' tools bonus", {"boost": "2", "modifier": "lots"}),
        ({"boost": "3d8", "modifier": "4"}, "Bonus for this try. A boost may come to 20 at most", {"boost": "3d8"}),
        ({"boost": ""}, "That boost was empty", {"boost": ""}),
    ):
        answer = private(await boost(table, table.alice, **filled))
        assert cause in answer and "Nothing was spent" in answer
        assert forms.shown(await table.tap(table.alice, "Try again")) == kept | {"edge": ["Neither"]}
    assert table.locks() == before and "**5e** +4" in private(await table.type(table.alice, "thief show"))


async def test_a_boost_that_comes_too_late_or_for_anothers_lock_is_not_spent(table):
    await table.type(table.gm, "lock new", difficulty="DC 15")
    form = await table.tap(table.alice, "Boost")
    await table.bob.submit_modal(await table.tap(table.bob, "Start"), {"modifier": "3"})
    assert "too late" in private(await table.alice.submit_modal(form, {"modifier": "4", "boost": "2"}))
    await table.type(table.gm, "lock new", difficulty="DC 15", picker=table.bob)
    assert "for Bob alone" in private(await table.tap(table.alice, "Boost"))


async def test_a_checks_boost_asks_for_the_skill(table):
    await table.type(table.gm, "heist start", file=("job.csv", CHECK))
    await table.tap(table.gm, "Begin")
    assert rows(table.card())[0] == ["Roll", "Boost"]
    await boost(table, table.alice, 4, 2, 7, skill="2", boost="d4", edge=["Advantage"])
    assert "**Passed**" in table.reads() and "Boost: 1d4 → +4, advantage" in table.reads()
    assert "Acrobatics +2" in private(await table.type(table.alice, "thief show"))


async def test_there_is_no_boost_in_a_solo_heist_or_without_a_d20(table):
    for difficulty in ("B/X", "own roll"):
        await table.type(table.gm, "lock new", difficulty=difficulty)
        assert rows(table.card())[0] == ["Start"]
    await table.type(table.gm, "heist start", file=("job.csv", CHECK), solo=True)
    assert rows(table.card())[0] == ["Roll"]
    await table.alice.submit_modal(await table.tap(table.alice, "Roll", 20), {"skill": "2"})
    await table.tap(table.alice, "Next lock")
    assert rows(table.card())[0] == ["Start"]


async def test_reliable_is_set_by_command_or_under_skills(table):
    sheet = private(await table.type(table.alice, "thief set", modifier=5, reliable=True))
    assert "+5, reliable: Easy automatic, Medium automatic, Hard D" in sheet
    assert "reliable: opens 100%" in private(await table.type(table.alice, "lock odds", difficulty="medium"))
    for other in ({"modifier": 5}, {"reliable": False}):
        assert "opens 1/2" in private(await table.type(table.alice, "lock odds", difficulty="medium", **other))
    await table.type(table.gm, "lock new", difficulty="test 15")
    await table.tap(table.alice, "Start", 1)
    assert "Rolled 10 +5" in table.reads() and "counts as 10" in await log(table)
    await table.type(table.alice, "thief show")
    await table.alice.submit_modal(await table.tap(table.alice, "Skills"), {"skills": "Stealth 1", "reliable": ["No"]})
    assert "reliable" not in text(table.find(table.alice, "Skills"))
    assert "Version H · d20 test against DC 15 at +5, reliable" in await table.details()


def test_the_command_line_takes_reliable_and_own_roll(capsys):
    def odds(*flags):
        assert main(["odds", "lock", *flags, "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    assert odds("--difficulty", "DC 15", "--modifier", "5", "--reliable")["version"] == "automatic"
    assert {row["result"]: row["fraction"] for row in odds("--difficulty", "own roll")} == {
        "critical success": "1",
        "full success": "3/4",
        "partial success": "1/2",
        "failure": "1/3",
        "critical failure": "0",
    }


async def test_start_first_names_a_thief_with_better_odds(table):
    await table.type(table.bob, "thief set", name="Wick", modifier=9)
    await table.type(table.gm, "thief set", name="Boss", modifier=20)
    await table.type(table.gm, "lock new", difficulty="DC 15")
    by_form = await table.alice.submit_modal(await table.tap(table.alice, "Start"), {"modifier": "1"})
    for answer in (by_form, await table.tap(table.alice, "Start", on=table.card())):
        assert "Wick would have 75%, you 33%" in private(answer)
    assert table.locks()[0].revision == 0
    await table.tap(table.alice, "Start anyway")
    assert "33% to open" in table.reads() and "You have started" in text(table.find(table.alice, "Show card"))

    await table.type(table.gm, "gm settings", odds=False)
    await table.type(table.gm, "lock new", difficulty="DC 15")
    warned = private(await table.tap(table.alice, "Start"))
    assert "Wick would have a better chance" in warned and "%" not in warned
    await table.tap(table.bob, "Start")
    await table.tap(table.alice, "Start anyway")
    assert table.locks()[1].holder == table.bob.id and table.locks()[1].revision == 1


async def test_a_number_form_from_start_anyway_leaves_the_card_where_it_is(table):
    await table.type(table.bob, "thief set", name="Wick", modifier=9)
    await table.type(table.alice, "thief set", name="Vex", modifier=1)
    await table.type(table.gm, "lock new", difficulty="DC 15")
    await table.tap(table.alice, "Start")
    await table.type(table.alice, "thief set", name="Moss")
    await table.alice.submit_modal(await table.tap(table.alice, "Start anyway"), {"modifier": "9"})
    assert "75% to open" in table.reads() and table.locks()[0].message == table.card().id


async def test_start_says_nothing_of_thieves_who_could_not_do_better(table):
    async def starts(**options):
        await table.type(table.gm, "lock new", difficulty="DC 15", **options)
        await table.tap(table.alice, "Start")
        return table.locks()[-1].game.public.version is not None

    await table.type(table.alice, "thief set", modifier=4)
    await table.type(table.bob, "thief set", name="Far", modifier=9, at=table.guild.create_text_channel("other"))
    assert await starts()
    await table.type(table.bob, "thief set", name="Same", modifier=7)
    assert await starts()
    await table.type(table.bob, "thief set", name="Moss", level=9)
    assert await starts()
    await table.type(table.bob, "thief use", name="Far")
    assert await starts(picker=table.alice) and not await starts()
    await table.type(table.alice, "lock try", action="tap", lock=str(table.locks()[-1].id))
    assert table.locks()[-1].game.public.version
    await table.type(table.gm, "gm share", player=table.bob)
    assert await starts()


async def test_the_comparison_counts_the_tables_notes(table):
    await table.type(table.gm, "lock new", make="iron", combination="twist tap turn")
    await table.tap(table.alice, "Twist")
    await table.type(table.alice, "thief set", modifier=1)
    await table.type(table.bob, "thief set", name="Wick", modifier=8)
    await table.type(table.gm, "lock new", make="iron", difficulty="DC 15")
    assert "Wick would have 100%, you 75%" in private(await table.tap(table.alice, "Start"))
    await table.type(table.gm, "gm settings", notebook=False)
    assert "Wick would have 67%, you 33%" in private(await table.tap(table.alice, "Start"))


async def test_a_given_thief_is_compared_and_boosted_by_the_given_numbers(table):
    await table.type(table.bob, "thief set", name="Wick", modifier=20)
    await table.type(table.alice, "thief set", modifier=1)
    await table.type(table.gm, "heist start", sample="town-house")
    await table.tap(table.gm, "Begin")
    given = table.book.samples["town-house"].thief
    await table.tap(table.bob, f"Play as {given.name}")
    await table.type(table.gm, "lock new", difficulty=f"DC {given.modifier + 6}")
    assert "Bob would have 75%" in private(await table.tap(table.alice, "Start"))
    await boost(table, table.bob, boost="1")
    assert table.locks()[-1].game.public.number == given.modifier + 1


async def test_an_own_roll_asks_how_it_went_by_buttons(table):
    assert "any game system" in (await table.suggest(table.gm, "lock new", "difficulty", "own"))["own roll"]
    made = private(await table.type(table.gm, "lock new", difficulty="Own roll"))
    assert "75% on a full success, 50% on a partial one, 33% on a failure" in made
    assert "Nothing is played" in private(await table.type(table.bob, "lock try", action="tap"))
    asked = await table.tap(table.alice, "Start")
    assert "How did it go?" in private(asked) and len(buttons(asked.response)) == 5
    await table.restart()
    await table.tap(table.alice, "Partial success")
    assert "Their own roll was a partial success" in table.reads() and "50% to open" in table.reads()
    await table.tap(table.bob, "Critical success")
    assert "Alice: Own roll: said that it was a partial success. Started on version F" in await log(table)
    assert table.locks()[0].revision == 1
    await table.taps(table.gm, "GM", "Undo")
    await table.taps(table.bob, "Start", "Critical failure")
    assert "**Jammed**" in table.reads()
    assert "own roll, full success: 3/4" in private(await table.type(table.bob, "lock odds", difficulty="own roll"))


async def test_a_rank_follows_the_numbers_until_one_is_chosen(table):
    await table.type(table.gm, "tumbler new", tumblers="6", traps="none")
    await table.tap(table.alice, "Roll", 11)
    tumblers = table.card().id
    await table.type(table.gm, "lock new", difficulty="DC 20")
    await table.alice.submit_modal(await table.tap(table.alice, "Start"), {"modifier": "11"})
    assert "9 or less" in text(next(each for each in table.public() if each.id == tumblers))
    await table.type(table.alice, "thief show")
    form = await table.tap(table.alice, "Sheet")
    assert '"label": "From my numbers"' in json.dumps(form.modal)
    for rank, shown in (("From my numbers", "Expert, +3"), ("Novice", "Novice, +0")):
        await table.alice.submit_modal(await table.tap(table.alice, "Sheet"), {"modifier": "11", "rank": [rank]})
        assert shown in text(table.find(table.alice, "Sheet"))
    assert "Novice" in private(await table.type(table.alice, "thief set", modifier=12))
    assert "Master" in private(await table.type(table.alice, "thief set", rank="from my numbers"))
