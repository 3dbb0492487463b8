"""One simulated run. It holds the secrets and plays the real rules; its crew is shown the rest, and chooses."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from bot.rules import assists
from bot.rules.assists import FORCE_NOISE, WATCH, Assists
from bot.rules.combination.actions import Combination
from bot.rules.combination.solver import ANY, Candidates
from bot.rules.dice import Dice
from bot.rules.events import BaseEvent, Ended
from bot.rules.game import Game, Known
from bot.rules.games import Design, GameState, game_of
from bot.rules.heist.crews.choices import Crew, Lead, Meters
from bot.rules.heist.plan import PlanRow, Rows, makes_apart
from bot.rules.heist.run import Run
from bot.rules.heist.state import Heist, after_tap
from bot.rules.refusals import CannotPlay
from bot.rules.rulebook import Rulebook
from bot.rules.status import IN_PLAY, OPENED, Status
from bot.rules.thief import Thief
from bot.rules.typed import loose_key, name_key

_MOST_TAPS = 200
"""At one lock, after which the crew gives it up."""
_MOST_KEPT = 5_000


class Venue:
    """What all the runs of one plan share."""

    def __init__(self, heist: Heist, rows: Rows, thieves: tuple[Thief, ...], book: Rulebook) -> None:
        self.heist, self.rows, self.thieves, self.book = heist, rows, thieves, book
        self.faces: dict[int, Design] = {row.id: game_of(row.spec.design).from_outside(row.spec.design) for row in rows}
        named, apart = {row.id: made.make for row in rows if (made := row.spec.of_a_make)}, makes_apart(rows)
        self.makes = {id_: (name_key if loose_key(make) in apart else loose_key)(make) for id_, make in named.items()}
        self._runs: dict[frozenset[tuple[int, Status]], Run] = {}

    def run(self, statuses: dict[int, Status]) -> Run:
        """Crews come to the same few states again and again."""
        state = frozenset(statuses.items())
        if (run := self._runs.get(state)) is None:
            run = Run(self.heist, self.rows, dict(statuses))
            if len(self._runs) < _MOST_KEPT:
                self._runs[state] = run
        return run


class Result(Struct, frozen=True):
    won: bool
    caught: bool
    noise: int
    rows: int
    turns: int
    lost_at: int
    """The row that sounded the alarm, or else the last that stayed shut."""


class _Posted(Struct):
    row: PlanRow
    game: Game[Any, Any, Any]
    design: Design
    state: GameState
    assists: Assists = Assists()
    played: set[int] = field(default_factory=set)
    helped: set[int] = field(default_factory=set)
    forced: set[int] = field(default_factory=set)
    """Each of these three holds players."""


class SimulatedRun:
    def __init__(self, venue: Venue, crew: Crew, dice: Dice) -> None:
        self._venue, self._crew, self._dice = venue, crew, dice
        self._heist, self._thieves = venue.heist, list(venue.thieves)
        self._posted: dict[int, _Posted] = {}
        self._statuses: dict[int, Status] = {}
        self._seen: dict[int, tuple[int, int]] = {}
        self._keyed: dict[str, Combination] = {}
        self._notes: dict[str, Candidates] = {}
        self._turns = self._lost_at = 0

    def play(self) -> Result:
        while not self._heist.alarm_sounded:
            run = self._venue.run(self._statuses)
            rows = self._leads(run)
            leads = [self._lead(row, run) for row in rows]
            lead = self._crew.turn_to(leads, self._meters(goals_open=run.may_leave and run.goals_open))
            if lead is None:
                break
            self._turn_to(rows[leads.index(lead)], lead)
        caught = self._heist.alarm_sounded
        won = not caught and self._venue.run(self._statuses).goals_open
        return Result(won, caught, self._heist.noise, len(self._posted), self._turns, self._lost_at)

    def _leads(self, run: Run) -> list[PlanRow]:
        """The ways, and each shut or unplayable lock that a key or a shoulder may still open."""
        wave = len(self._seen)
        for row in run.ways:
            self._seen.setdefault(row.id, (len(self._seen) + 1, wave))
        return [*run.ways, *(each.row for each in self._posted.values() if self._may_yet_open(each, run))]

    def _may_yet_open(self, posted: _Posted, run: Run) -> bool:
        row, status, heist = posted.row, self._statuses[posted.row.id], self._heist
        if status in OPENED:
            return False
        if status in IN_PLAY and run.has_key(row):
            return True
        in_the_way = heist.routed or (row.goal and not heist.solo)
        if row.spec.force is None or status == "destroyed" or not in_the_way:
            return False
        watch = posted.assists.watch
        if watch is None and self._helper(posted) is not None:
            watch = WATCH
        return len(posted.forced) < len(self._thieves) and not self._too_loud(FORCE_NOISE, watch)

    def _lead(self, row: PlanRow, run: Run) -> Lead:
        number, wave = self._seen[row.id]
        notes = self._notes.get(self._venue.makes.get(row.id, ""), ANY)
        force = row.spec.force if row.id in self._posted else None
        return Lead(number, wave, row.spec.name, self._venue.faces[row.id], row.goal, run.has_key(row), notes, force)

    def _meters(self, *, goals_open: bool = False) -> Meters:
        return Meters(self._heist.rule.alarm - self._heist.noise, self._heist.favours, goals_open)

    def _too_loud(self, noise: int, watch: int | None) -> bool:
        return noise > self._spare_noise(watch)

    def _spare_noise(self, watch: int | None) -> int:
        return self._heist.rule.alarm - self._heist.noise - 1 + (watch or 0)

    def _turn_to(self, row: PlanRow, lead: Lead) -> None:
        posted = self._posted.get(row.id) or self._post(row)
        if lead.key:
            self._end(posted, Ended("open"))
        elif lead.force is not None:
            self._force(posted, lead, lead.force)
        elif posted.game.flat_chance is not None:
            self._chance_it(posted, lead, posted.game.flat_chance)
        else:
            self._work(posted, lead)
        status = self._statuses[row.id] = posted.state.public.status
        if make := self._venue.makes.get(row.id):
            self._notes[make] = lead.notes & (posted.game.possible(posted.state) or ANY)
        if self._heist.alarm_sounded or status not in (*OPENED, "failed"):
            self._lost_at = row.id

    def _post(self, row: PlanRow) -> _Posted:
        design, game, make = row.spec.design, game_of(row.spec.design), self._venue.makes.get(row.id)
        if make in self._keyed:
            design = replace(design, combination=self._keyed[make])
        drawn, state = game.start(design, self._venue.book, self._dice)
        if make:
            self._keyed[make] = drawn.combination
        posted = self._posted[row.id] = _Posted(row, game, drawn, state)
        if not self._heist.routed:
            self._heist = replace(self._heist, waiting=len(self._venue.rows) - len(self._posted))
        return posted

    def _work(self, posted: _Posted, lead: Lead) -> None:
        """The best thief plays it, then the next best if their picks run out, and only then does one make noise for it."""
        able = [player for player, view in self._crew.ranked(lead) if view.playable]
        for loudly in (False, True):
            for player in able:
                if self._play_as(player, posted, lead, loudly=loudly):
                    return
        if self._heist.solo and not self._heist.routed:
            self._end(posted, Ended("abandoned"))

    def _play_as(self, player: int, posted: _Posted, lead: Lead, *, loudly: bool) -> bool:
        """False if they can get no further."""
        for _ in range(_MOST_TAPS):
            public, thief = posted.state.public, self._thieves[player]
            spare_noise = self._spare_noise(posted.assists.watch) if loudly else 0
            move = self._crew.move(lead, public, thief, spare_noise)
            if move is None:
                return False
            posted.played.add(player)
            if self._give_favours(posted, lead):
                continue
            try:
                played = posted.game.play(posted.design, posted.state, move, thief, self._venue.book, self._dice)
            except CannotPlay:
                return False
            posted.state = played.lock
            self._turns += 1 + posted.game.turns_taken(played.lock.public) - posted.game.turns_taken(public)
            if played.kit is not thief.kit:
                self._thieves[player] = replace(thief, kit=played.kit)
            self._hear(posted, played.events)
            if played.lock.public.ending or self._heist.alarm_sounded:
                return True
        self._end(posted, Ended("abandoned"))
        return True

    def _chance_it(self, posted: _Posted, lead: Lead, chance: Fraction) -> None:
        posted.played.add(self._crew.ranked(lead)[0][0])
        self._give_favours(posted, lead)
        self._turns += 1
        self._end(posted, Ended("open" if self._dice(chance.denominator) <= chance.numerator else "jammed"))

    def _force(self, posted: _Posted, lead: Lead, dc: int) -> None:
        self._give_favours(posted, lead)
        untried = (player for player in range(len(self._thieves)) if player not in posted.forced)
        player = max(untried, key=lambda each: self._thieves[each].sheet.skills[assists.FORCE_SKILL])
        posted.forced.add(player)
        if not self._too_loud(FORCE_NOISE, posted.assists.watch):
            self._end(posted, *assists.force(dc, self._thieves[player], self._dice))

    def _give_favours(self, posted: _Posted, lead: Lead) -> bool:
        """One at a time, since a hand may leave nothing to watch for. True if one was given."""
        if not self._heist.favours:
            return False
        for favour in self._crew.favours(lead, posted.state.public, self._meters()):
            if posted.assists.hand if favour == "hand" else posted.assists.watch is not None:
                continue
            if (helper := self._helper(posted)) is None:
                break
            if favour == "watch":
                posted.assists = replace(posted.assists, watch=WATCH)
            elif posted.game.hand_helps(
                view := posted.game.public_view(posted.design, posted.state, Known(lead.notes))
            ):
                posted.state = posted.game.lend_hand(posted.state, view, self._dice)[0]
                posted.assists = replace(posted.assists, hand=True)
            else:
                continue
            posted.helped.add(helper)
            self._heist = replace(self._heist, favours_spent=self._heist.favours_spent + 1)
            return True
        return False

    def _helper(self, posted: _Posted) -> int | None:
        if not self._heist.favours:
            return None
        busy = () if self._heist.solo else posted.played | posted.helped
        return next((player for player in range(len(self._thieves)) if player not in busy), None)

    def _end(self, posted: _Posted, *happened: BaseEvent) -> None:
        if isinstance(last := happened[-1], Ended):
            posted.state = posted.game.end(posted.state, last.ending)
        self._hear(posted, happened)

    def _hear(self, posted: _Posted, happened: Sequence[BaseEvent]) -> None:
        self._heist, logged = after_tap(self._heist, happened, watch=posted.assists.watch)
        if posted.assists.watch:
            posted.assists = posted.assists.after(logged)
