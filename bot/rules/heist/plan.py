"""A heist's plan: its rows and the routes between them, kept whole however far the crew has got."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import islice, product

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.dice import Dice
from bot.rules.heist.loot_dice import LootRolls, roll_loot
from bot.rules.spec import LockSpec
from bot.rules.typed import loose_key

Route = tuple[tuple[int, ...], ...]
"""Rows by id: all those of any one group must be passed. With no group, it is a way in."""

MOST_GROUPS = 200


class PlanRow(Struct, frozen=True, omit_defaults=True):
    number: int
    """Its row in the file that it came from, for messages; else 0."""
    spec: LockSpec
    id: int = 0
    """Counts within its plan, and lasts through edits."""
    author: int = 0
    """The GM whose makes it uses."""
    lock: int | None = None
    """Once it is posted."""
    after: Route = ()
    by_gm: bool = False
    """It waits until the GM posts it, and has no `after`."""
    key: int | None = None
    """The row that holds its key."""
    loot: str = ""
    goal: bool = False
    seen: int = 0
    """The how-manyth row that the crew reached. The table knows it by this, since its id would tell of other rows."""
    wave: int = 0
    """The same for rows that came in reach together, and higher for later ones."""
    loot_rolls: LootRolls = ()
    """What the dice in its loot came to. They stand for the whole run, whatever is undone or relocked."""

    def with_loot_rolled(self, dice: Dice) -> "PlanRow":
        return replace(self, loot_rolls=roll_loot(self.loot, self.loot_rolls, dice))

    def unplayed(self) -> "PlanRow":
        """With nothing of this run, and its combination to be drawn afresh."""
        return replace(self, spec=self.spec.redrawn(), lock=None, seen=0, wave=0, loot_rolls=())


Rows = tuple[PlanRow, ...]


def joined(rows: Rows, more: Sequence[PlanRow], author: int, dropped: int = 0) -> Rows:
    """A row that has no id yet gets the next, past that of any row `dropped`. Its loot has yet to be rolled."""
    last = last_id((*rows, *more), dropped)
    return (
        *rows,
        *(replace(row, id=row.id or last + place, author=author, loot_rolls=()) for place, row in enumerate(more, 1)),
    )


def last_id(rows: Rows, at_least: int = 0) -> int:
    """Counting those of expired rows, which routes and keys may still name."""
    return max((at_least, *(id_ for row in rows for ids in ((row.id, row.key or 0), *row.after) for id_ in ids)))


def last_seen(rows: Rows, at_least: int) -> int:
    return max((at_least, *(row.seen for row in rows)))


def waiting(rows: Rows) -> Rows:
    return tuple(row for row in rows if row.lock is None)


def is_met(route: Route, passed: Collection[int]) -> bool:
    return not route or any(all(each in passed for each in group) for group in route)


def unreachable(rows: Rows) -> Rows:
    """Those that no play can bring in reach, even if the GM posts all that waits for them."""
    passed: set[int] = {row.id for row in rows if row.lock is not None}
    while more := {row.id for row in rows if row.id not in passed and is_met(row.after, passed)}:
        passed |= more
    return tuple(row for row in rows if row.id not in passed)


def is_behind(rows: Rows, holder: int, lock: int) -> bool:
    """Whether every route to the one row leads through the other."""
    shut = tuple(replace(row, after=((row.id,),), lock=None) if row.id == lock else row for row in rows)
    return any(row.id == holder for row in unreachable(shut))


def keys_behind_their_locks(rows: Rows) -> Rows:
    return tuple(row for row in rows if row.key and row.lock is None and is_behind(rows, row.key, row.id))


def with_goal(rows: Rows) -> Rows:
    """At Begin. If no row is marked, the last lock is the goal, unless it waits for the GM."""
    last = next((row for row in reversed(rows) if row.spec.game.takes("goal")), None)
    if last is None or last.by_gm or any(row.goal for row in rows):
        return rows
    return tuple(replace(row, goal=True) if row is last else row for row in rows)


def without(rows: Rows, ids: Iterable[int]) -> Rows:
    """As if those rows had never been: the ones behind them inherit their `after`."""
    for gone_id in ids:
        if gone := next((row for row in rows if row.id == gone_id), None):
            rows = tuple(_inheriting(row, gone) for row in rows if row is not gone)
    return rows


def without_expired(rows: Rows) -> Rows:
    """A row goes when its lock expires, and then counts as passed."""
    ids = {row.id for row in rows}

    def mended(row: PlanRow) -> PlanRow:
        after = tuple(tuple(each for each in group if each in ids) for group in row.after)
        return replace(row, after=after if all(after) else (), key=row.key if row.key in ids else None)

    return tuple(map(mended, rows))


def _inheriting(row: PlanRow, gone: PlanRow) -> PlanRow:
    row = replace(row, key=None) if row.key == gone.id else row
    through = [tuple(each for each in group if each != gone.id) for group in row.after if gone.id in group]
    if not through:
        return row
    # A route that leads through the row itself, or through the one that is gone, is no way to reach it.
    theirs = () if gone.by_gm else [group for group in gone.after or ((),) if not {row.id, gone.id} & set(group)]
    merged = (tuple(dict.fromkeys(one + other)) for one, other in islice(product(theirs, through), MOST_GROUPS))
    groups = [*(group for group in row.after if gone.id not in group), *merged]
    by_size = sorted({frozenset(group): group for group in groups}.items(), key=lambda pair: len(pair[0]))
    needed = {group for members, group in by_size if not any(other < members for other, _ in by_size)}
    after = tuple(group for group in dict.fromkeys(groups) if group in needed)[:MOST_GROUPS]
    return replace(row, after=() if after == ((),) else after, by_gm=not after)


def makes_apart(rows: Iterable[PlanRow]) -> frozenset[str]:
    """The loose keys of makes that are spelt alike but given different combinations, and so go by exact spelling."""
    designs = filter(None, (row.spec.of_a_make for row in rows))
    keyed = {(loose_key(each.make), each.combination) for each in designs if each.combination}
    return frozenset(key for key, count in Counter(key for key, _ in keyed).items() if count > 1)
