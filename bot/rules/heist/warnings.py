"""What a plan allows, but its GM is unlikely to have meant. A file's preview and the editor both tell these."""

from collections.abc import Iterator

from msgspec import Struct

from bot.rules.heist.editing import as_routed
from bot.rules.heist.plan import PlanRow, Rows, is_behind, with_goal
from bot.rules.rulebook import Rulebook
from bot.rules.typed import quoted
from bot.words import msg, percentage

_OPENS_ANYWAY = 0.8


class RowWarning(Struct, frozen=True):
    row: int
    column: str
    words: str


def warnings_of(rows: Rows, book: Rulebook, *, routed: bool, solo: bool, alarm: int) -> Iterator[RowWarning]:
    by_route = rows if routed else as_routed(rows)
    for row in rows:
        if row.lock is None:
            said = _of_row(row, by_route, book, routed=routed, solo=solo, alarm=alarm)
            yield from (RowWarning(row.id, column, words) for column, words in said)


def _of_row(
    row: PlanRow, rows: Rows, book: Rulebook, *, routed: bool, solo: bool, alarm: int
) -> Iterator[tuple[str, str]]:
    name, risk, when = quoted(row.spec.name), row.spec.risk, row.when
    if row.key and is_behind(rows, row.key, row.id):
        yield "key", msg("The key to {lock} lies behind that same lock, so it can never be used.", lock=name)
    if any(is_behind(rows, holder, row.id) for holder in row.clues):
        yield "clues", msg("A clue to {lock} lies behind that same lock, so it will come too late.", lock=name)
    if row.clues and (opens := row.spec.game.opens_without_clues(row.spec.design, book)) >= _OPENS_ANYWAY:
        pointless = msg(
            "{lock} opens {chance} of the time with no clues, so they are nearly pointless. Version A makes them "
            "count.",
            lock=name,
            chance=percentage(round(100 * opens)),
        )
        yield "clues", pointless
    if risk and risk.blocks and when and when.kind == "leaving":
        yield (
            "risk",
            msg("{row} comes as the crew leaves, so it blocks nothing. Make its risk caught to stop them.", row=name),
        )
    elif risk and risk.blocks and not routed:
        in_a_chain = msg(
            "{row} blocks nothing yet: with no routes, the crew goes on after any failure. Say which row it comes "
            "after.",
            row=name,
        )
        yield "risk", in_a_chain
    if solo and when and (when.kind == "alarm" or when.noise >= alarm):
        yield "when", msg("In a solo heist the alarm ends the run, so {row} will never come.", row=name)


def new_goal(before: Rows, after: Rows) -> str | None:
    """Of a draft that has none marked, if moving or changing a row has made another lock the last."""
    if {row.id for row in before} != {row.id for row in after} or any(row.goal for row in (*before, *after)):
        return None
    was, now = ([row for row in with_goal(rows) if row.goal] for rows in (before, after))
    if not now or [row.id for row in was] == [now[0].id]:
        return None
    return msg("{row} is now the goal, since it is the last lock and no other is marked.", row=quoted(now[0].spec.name))
