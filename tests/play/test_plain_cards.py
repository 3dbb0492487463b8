"""Cards that once misled a newcomer, or lost what they had given."""

from tests.forms import fill, pick
from tests.play.test_routed_heists import begin, card_of, rule
from tests.table import buttons, enabled, private, said, text

HEAD = "name,after,difficulty,combination,check,force,key,goal\n"
DOOR = "A,twist tap turn,"


async def start(table, *rows, **options):
    await begin(table, (HEAD + "\n".join(rows)).encode(), **options)


async def test_jamming_the_last_way_points_to_a_door_that_can_be_forced(table):
    await start(table, f"Front,,{DOOR},10,,", f"Back,,{DOOR},,,", f"Safe,Front or Back,{DOOR},,,yes")
    await table.taps(table.alice, "Front", "Tap", "Back", "Tap")
    assert "you can still force Front" in table.reads() and "Force" in enabled(table.card())


async def test_a_solo_check_that_would_sound_the_alarm_says_so_and_so_does_the_ending(table):
    await start(table, "Wall,,,,Climb 50%,,,", "Safe,Wall,A,,,,,yes", solo=True, alarm=2)
    assert "you would be caught" in table.reads() and "either way" not in table.reads()
    await table.tap(table.alice, "Roll", 99)
    assert "The failed roll set off the alarm" in text(table.public()[-1])


async def test_a_solo_lock_says_when_a_jam_would_sound_the_alarm(table):
    await start(table, "Wall,,,,Climb 50%,,,", "Safe,Wall,A,,,,,yes", solo=True, alarm=4)
    await table.tap(table.alice, "Roll", 99)
    await table.tap(table.alice, "Safe")
    assert "Noise 2/4: a jam gets you caught." in table.reads()


async def test_a_key_says_why_it_will_not_turn_and_goes_once_it_is_spent(table):
    rows = (f"Door,,{DOOR},,Hook,", "Hook,,,,Reach 100%,,,", "Peg,,,,Reach 100%,,,", f"Safe,Peg,{DOOR},,Peg,yes")
    await start(table, *rows)
    await table.taps(table.alice, "Door", "Tap", "Hook", "Roll")
    assert "keys can't open a stuck lock" in table.reads()
    await table.taps(table.alice, "Peg", "Roll", "Safe", "Use key", "Map")
    assert "key to Safe" not in text(table.public()[-1])


async def test_a_lookout_says_what_they_hid(table):
    await start(table, f"Door,,{DOOR},,,yes")
    await table.taps(table.bob, "Assist", "Keep watch")
    await table.tap(table.alice, "Tap")
    assert "Bob's watch hid 2 noise" in table.reads()


async def test_leaving_names_who_is_at_work_and_counts_no_unrolled_check(table):
    await start(table, "Wall,,,,Climb 50%,,,", f"Safe,,{DOOR},,,yes", "Attic,Safe,A,,,,,")
    await table.taps(table.alice, "Wall", "Safe", "Twist")
    await table.more(table.alice)
    await table.tap(table.alice, "Map")
    assert "Alice is still at work on Safe" in private(await table.tap(table.gm, "Leave"))
    await table.tap(table.gm, "Leave now")
    assert "check passed" not in text(table.public()[-1]) and "Wall: not rolled" in text(table.public()[-1])


async def test_the_card_gives_the_rule_against_repeating_an_action(table):
    await table.type(table.gm, "lock new", difficulty="K", combination="twist tap turn")
    await table.tap(table.alice, "Twist")
    assert "No action comes twice running" in table.reads()
    assert "No action comes twice running" in private(await table.type(table.alice, "lock try", action="twist"))


async def test_a_guess_typed_at_an_own_roll_lock_is_played_once_the_question_is_answered(table):
    await table.type(table.gm, "lock new", difficulty="own roll", combination="twist tap turn")
    await table.type(table.alice, "lock try", action="twist")
    await table.tap(table.alice, "Failure")
    assert "Twist was right" in table.reads()


async def test_a_lock_whose_holder_is_out_of_picks_is_offered_to_whoever_taps(table):
    await table.type(table.gm, "tumbler new", map="ooo", traps="none")
    await table.tap(table.alice, "Roll", 2)
    await table.type(table.alice, "thief kit", standard=0)
    assert "Take over" in buttons((await table.tap(table.bob, enabled(table.card())[0])).response)


async def test_relock_asks_first_and_the_log_keeps_the_old_locks_history(table):
    await start(table, f"Door,,{DOOR},,,yes")
    await table.tap(table.alice, "Tap")
    await table.tap(table.gm, "GM")
    assert "Undo can't take this back" in private(await table.tap(table.gm, "Relock", sure=False))
    await table.tap(table.gm, "Yes, relock")
    files = (await table.type(table.gm, "heist export")).response.attachments
    assert "Step 1, tap: wrong" in (await files[-1].read()).decode()


async def test_saving_after_a_row_was_removed_in_play_asks_and_names_it(table):
    await start(table, f"Door,,{DOOR},,,", f"Safe,Door,{DOOR},,,yes", name="Job")
    await table.type(table.gm, "heist save")
    await rule(table, "Door", "Remove")
    await table.type(table.gm, "heist end")
    assert "has Door, which you removed in play" in private(await table.tap(table.gm, "Save"))
    assert "GM" in buttons(card_of(table, "Door"))


async def test_a_draft_is_shown_and_exported_by_name_and_its_blurb_and_thief_can_be_cleared(table):
    await table.type(table.gm, "heist start", sample="dungeon", name="Barrow")
    assert "Your draft, Barrow" in said(await table.type(table.gm, "heist status"))
    await table.tap(table.gm, "Edit")
    await fill(table.gm, await table.tap(table.gm, "Name"), {"blurb": ""})
    fields = ("name", "modifier", "level", "skills", "picks")
    await fill(
        table.gm,
        await table.tap(table.gm, "Thief", on=table.find(table.gm, "Thief")),
        {f"thief {each}": "" for each in fields},
    )
    exported = await table.type(table.gm, "heist export")
    assert "your draft, Barrow" in private(exported)
    assert not {b"blurb:", b"thief"} & set((await exported.response.attachments[0].read()).split()[:20])


async def test_an_edit_that_makes_a_way_in_or_moves_the_goal_says_so(table):
    await table.type(table.gm, "heist start", file=("job.csv", f"{HEAD}Door,,A\nHall,Door,A\nSafe,Hall,A".encode()))
    await table.tap(table.gm, "Edit")
    await pick(table, table.gm, "Change a row", "Safe")
    assert "is now a way in" in said(await fill(table.gm, await table.tap(table.gm, "Comes after"), {"after": []}))
    assert "is now the goal" in said(await fill(table.gm, await table.tap(table.gm, "Move"), {"place": "1"}))
