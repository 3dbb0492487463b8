"""How often a sensible player wins each sample heist solo, with the thief that it suggests.

python -m scripts.tune_heists
"""

from msgspec.structs import replace

from bot.content import load_rulebook
from bot.files.heist_file import read_heist
from bot.host.chance import seeded_dice
from bot.rules import events
from bot.rules.combination.actions import COMBINATIONS, Combination
from bot.rules.combination.design import CombinationDesign
from bot.rules.combination.moves import guess
from bot.rules.combination.notebook import noted
from bot.rules.combination.solver import ANY, Candidates, best_action
from bot.rules.combination.start import new_combination_lock, start
from bot.rules.dice import Dice, draw
from bot.rules.events import BaseEvent
from bot.rules.heist.state import Heist, HeistRule, after_tap
from bot.rules.refusals import CannotPlay
from bot.rules.rulebook import Rulebook, Sample
from bot.rules.thief import Kit, Picks
from bot.rules.tumbler.design import TumblerDesign, build
from bot.rules.tumbler.moves import play_auto


class _Player:
    """Guesses as the solver advises, with the notebook, and taps Auto. Out of picks, gives the lock up."""

    def __init__(self, sample: Sample, locks: int, book: Rulebook, dice: Dice) -> None:
        self.sheet, self.kit, self.book, self.dice = sample.thief, Kit(standard=Picks(sample.picks)), book, dice
        self.heist = Heist(0, 0, 0, 0, True, "", HeistRule(sample.alarm), stage="running", waiting=locks)
        self.makes: dict[str, tuple[Combination, Candidates]] = {}

    def pick(self, design: object) -> None:
        self.heist = replace(self.heist, waiting=self.heist.waiting - 1)
        if isinstance(design, CombinationDesign):
            self._combination(design)
        elif isinstance(design, TumblerDesign):
            self._tumblers(design)

    def _combination(self, design: CombinationDesign) -> None:
        combination, notes = self.makes.get(design.make) or (draw(self.dice, COMBINATIONS), ANY)
        lock = new_combination_lock(design.rule, combination, self.book, self.dice)
        happened: list[BaseEvent] = []
        if lock.public.version is None:
            lock, happened = start(lock, self.sheet, self.book, self.dice)
        while self._heard(happened) and not lock.public.ending:
            lock, happened = guess(lock, best_action(lock.public, notes), design.theme, self.dice)
        if design.make:
            self.makes[design.make] = combination, noted(notes, lock.public)

    def _tumblers(self, design: TumblerDesign) -> None:
        lock = build(design, self.dice)
        skill = self.book.skill(self.sheet, "standard", lock.public.difficulty)
        while not lock.public.ending:
            try:
                played = play_auto(lock, self.kit, skill, self.dice)
            except CannotPlay:
                self._heard([events.Ended("abandoned")])
                return
            lock, self.kit = played.lock, played.kit
            if not self._heard(played.events):
                return

    def _heard(self, happened: list[BaseEvent]) -> bool:
        self.heist = after_tap(self.heist, happened)[0]
        return self.heist.stage == "running"


def win_rate(sample: Sample, book: Rulebook, games: int, seed: int = 1) -> float:
    dice, rows = seeded_dice(seed), read_heist(sample.rows, book, solo=True).rows
    won = 0
    for _ in range(games):
        player = _Player(sample, len(rows), book, dice)
        for row in rows:
            if player.heist.stage == "running":
                player.pick(row.spec.design)
        won += player.heist.stage == "won"
    return won / games


if __name__ == "__main__":
    rulebook = load_rulebook()
    for name, each in rulebook.samples.items():
        print(f"{name}: won {win_rate(each, rulebook, 10_000):.0%} of 10,000 games")
