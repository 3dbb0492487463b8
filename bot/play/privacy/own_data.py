"""A user's own data: a copy of it, or its deletion, over every server."""

from typing import Any

import msgspec
from msgspec.structs import replace

from bot.play.request import Request
from bot.rules.lock import Lock
from bot.rules.spec import write_spec
from bot.rules.views import spec_for_gm, spec_for_solo
from bot.store import forgetting, gms, heists, locks, log, makes, thieves


def export(request: Request) -> dict[str, Any]:
    """Holds no secret that the user could not see in play. Ids are text, since JSON readers round big numbers."""
    db, user = request.db, request.user
    return {
        "user": str(user),
        "thieves": [
            {"place": str(place), "sheet": thief.sheet, "kit": thief.kit}
            for place, thief in thieves.everywhere(db, user)
        ],
        "settings": [{"place": str(place), "settings": chosen} for place, chosen in gms.settings_everywhere(db, user)],
        "co_gms": [
            {"place": str(place), "gm": str(gm), "co_gm": str(co_gm)}
            for place, gm, co_gm in gms.shares_everywhere(db, user)
        ],
        "makes": [
            {"place": str(maker.place), "name": make.name, "combination": make.combination}
            for maker, make in makes.everywhere(db, user)
            if not maker.solo
        ],
        "locks": [_exported(lock, user) for lock in locks.of_gm(db, user)],
        "heists": [
            {
                "channel": str(heist.channel),
                "name": heist.name,
                "stage": heist.stage,
                "noise": heist.noise,
                "waiting": [
                    write_spec(spec_for_gm(each.row.spec, knows_make=each.author == user))
                    for each in ([] if heist.solo else heists.waiting(db, heist.id))
                ],
            }
            for heist in heists.of_gm(db, user)
        ],
        "taps": [
            {"lock": str(lock), "name": name, "events": msgspec.Raw(happened)}
            for lock, name, happened in log.by_user(db, user)
        ],
    }


def delete(request: Request) -> None:
    """The games that they run go with them. Other people's stay playable."""
    user = request.user
    for lock in locks.naming(request.db, user):
        named = [field for field in ("holder", "picker", "make_owner") if getattr(lock, field) == user]
        if named:
            locks.save(request.db, replace(lock, **dict.fromkeys(named)))
    log.forget_player(request.db, user)
    forgetting.forget_user(request.db, user)


def _exported(lock: Lock, user: int) -> dict[str, Any]:
    spec = spec_for_solo(lock) if lock.solo else spec_for_gm(lock.spec, knows_make=lock.make_owner == user)
    return {
        "id": str(lock.id),
        "channel": str(lock.channel),
        "status": "removed" if lock.removed else lock.game.public.status,
        "options": write_spec(spec) if spec else {"name": lock.spec.name, "description": lock.spec.description},
    }
