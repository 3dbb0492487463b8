"""The thieves who play in a channel."""

from msgspec.structs import replace

from bot.play.request import Request
from bot.rules.heist.crews.odds import MOST_PLAYERS
from bot.rules.sheets import restocked
from bot.rules.thief import Sheet, Thief
from bot.store import names, thieves

_LOOKED_AT = 25


def party_of(request: Request, gm: int) -> tuple[Thief, ...]:
    """Those with a sheet, each named and restocked, and none of that GM's or a co-GM's."""
    db, party = request.db, []
    for user in thieves.players_in(db, request.channel, _LOOKED_AT):
        thief = thieves.active(db, request.place, user, request.channel, request.caller.notebook)
        if thief.sheet != Sheet() and not request.acts_for(gm, user):
            name = names.called(db, request.place, request.channel, user) or str(thief.name)
            party.append(Thief(replace(thief.sheet, name=name), restocked(thief.kit)))
    return tuple(sorted(party[:MOST_PLAYERS], key=lambda thief: thief.name))
