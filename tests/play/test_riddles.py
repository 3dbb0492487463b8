import pytest

from tests.table import components, private, said


@pytest.fixture
async def riddle(table):
    options = {"name": "Head", "description": "I answer but never ask.", "answer": "écho / your own voice", "tries": 2}
    return await table.type(table.gm, "lock riddle", **options)


async def answer(table, who, words):
    return await who.submit_modal(await table.tap(who, "Answer"), {"answer": words})


@pytest.mark.parametrize("words", ["echo", " An ÉCHO! ", "Your own voice.", "l'écho"])
async def test_anyone_answers_and_the_spelling_does_not_matter(table, riddle, words):
    assert "écho" in private(riddle) and "cho" not in str(components(table.card()))
    await answer(table, table.alice, "a parrot")
    await answer(table, table.bob, words)
    assert "**Open**" in table.reads()


async def test_wrong_answers_are_seen_a_repeat_is_free_and_the_last_jams_it(table, riddle):
    await answer(table, table.alice, "a **parrot**")
    assert "cost nothing" in private(await answer(table, table.bob, "The parrot"))
    assert r"a \*\*parrot\*\*" in table.reads() and "next wrong answer jams" in table.reads()
    await answer(table, table.bob, "wind")
    assert "**Jammed**" in table.reads()
    await table.taps(table.gm, "GM", "Undo")
    await answer(table, table.bob, "echo")
    assert "**Open**" in table.reads()


async def test_a_riddle_in_a_file_needs_its_description_and_the_odds_say_what_is_assumed(table):
    table.services.forecasts = {}
    bad = await table.type(table.gm, "heist start", file=("job.csv", b"name,answer,description\nA,x,Why?\nB,y,"))
    assert "Row 3, column description" in private(bad)
    await table.type(table.gm, "heist start", file=("job.csv", b"name,answer,description\nA,x,Why?"))
    assert "two times in three" in said(await table.type(table.gm, "heist plan")) + str(table.env.backend.messages)
