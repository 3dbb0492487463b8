"""A check as the GM describes it."""

import re
import unicodedata

from msgspec import Struct

from bot.rules.combination.kinds import HIGHEST_DC, not_a_dc
from bot.rules.refusals import BadOption
from bot.rules.thief import SKILL_LIMIT
from bot.rules.typed import DC, one_line, quoted, without_stop
from bot.words import msg

# Only DC may run on from any word: the end of `Odd 13` is no DD.
_LABEL = rf"(?:d\.?c|(?:(?<![^\W\d])|(?-i:(?<=[a-z])(?=[A-Z]{{2}}))){DC})\.?[-:= ]*"
_NUMBER = rf"(?:{_LABEL})?(?<![\d+])(?<!\bd)(\d+)(?:[.,]0{{1,2}}\b)?\+?(?: ?{DC}\b)?"
_DC = re.compile(rf"[(\[] ?{_NUMBER} ?[)\]]|{_NUMBER}", re.IGNORECASE)
_FILLER = re.compile(r"^(?:(?:make|roll) )?(?:an?|the) |^roll |(?: (?:check|roll|vs|against|at))+$", re.IGNORECASE)
_PUNCTUATION = " -–—:,.;/=@"


class CheckDesign(Struct, frozen=True, tag="check"):
    skill: str
    dc: int


def read_check(text: str) -> CheckDesign:
    """A skill and a DC, in either order."""
    typed = unicodedata.normalize("NFKC", without_stop(one_line(text[:200])))
    numbers = [bracketed or bare for bracketed, bare in _DC.findall(typed)]
    skill = _FILLER.sub("", one_line(_DC.sub(" ", typed)).strip(_PUNCTUATION)).strip(_PUNCTUATION)
    if len(numbers) != 1 or re.search(r"[\d%]", skill) or not re.search(r"[^\W\d]", skill):
        raise BadOption(
            "check", msg("{value} is not a check. Type a skill and a DC, as in Stealth DC 13.", value=quoted(text))
        )
    if len(skill) > SKILL_LIMIT:
        raise BadOption(
            "check", msg("That skill's name is too long. Shorten it to {limit} characters or fewer.", limit=SKILL_LIMIT)
        )
    if not 1 <= int(numbers[0]) <= HIGHEST_DC:
        raise BadOption("check", not_a_dc(text))
    return CheckDesign(skill[0].upper() + skill[1:], int(numbers[0]))
