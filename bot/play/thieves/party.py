"""The thieves who play in a channel."""

from msgspec.structs import replace

from bot.play.request import Request
from bot.rules.heist.crews.odds import LEVEL, MODIFIER, MOST_PLAYERS
from bot.rules.heist.state import Heist
from bot.rules.rulebook import Rulebook
from bot.rules.sheets import restocked
from bot.rules.thief import Sheet, Thief
from bot.store import names, thieves

_LOOKED_AT = 25


def party_of(request: Request, gm: int | None) -> tuple[Thief, ...]:
    """Those with a sheet, each named and restocked, and none of that GM's or a co-GM's."""
    db, party = request.db, []
    for user in thieves.players_in(db, request.channel, _LOOKED_AT):
        thief = thieves.active(db, request.place, user, request.channel, request.caller.notebook)
        if thief.sheet != Sheet() and not request.acts_for(gm, user):
            name = names.called(db, request.place, request.channel, user) or str(thief.name)
            party.append(Thief(replace(thief.sheet, name=name), restocked(thief.kit)))
    return tuple(sorted(party[:MOST_PLAYERS], key=lambda thief: thief.name))


def crew_of(request: Request, heist: Heist) -> tuple[Thief, ...]:
    """Who is likely to try its next row. A number that nobody has given yet is taken to be a usual one."""
    given = (heist.given.copy(heist.id),) if heist.given else ()
    party = (
        given if heist.solo and given else party_of(request, None if heist.solo else heist.gm) or given or (Thief(),)
    )
    return tuple(_with_usual_numbers(thief, request.book) for thief in party)


def _with_usual_numbers(thief: Thief, book: Rulebook) -> Thief:
    sheet = thief.sheet
    modifier = sheet.modifier if sheet.modifier is not None else 0 if thief.heist else MODIFIER
    level = sheet.level or (1 if thief.heist else LEVEL)
    return replace(thief, sheet=replace(sheet, rank=book.rank_of(sheet).name, modifier=modifier, level=level))
