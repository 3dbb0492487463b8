"""Adding rows to a running heist."""

from msgspec.structs import replace

from bot.files.heist_file import Joining, read_heist
from bot.play.gms.settings import house_rules
from bot.play.heists import loading
from bot.play.heists.planning import is_in_charge, plan_of, running, settle_makes
from bot.play.locks import room
from bot.play.locks.showing import heist_cards
from bot.play.request import Outcome, Request
from bot.rules.heist.plan import joined
from bot.rules.heist.state import MOST_LOCKS, Heist
from bot.rules.refusals import BadFile, Refusal
from bot.rules.views import HeistPlan
from bot.store import heists, plans


def open_to_additions(request: Request) -> Heist:
    heist = running(request)
    if not is_in_charge(request, heist):
        raise Refusal("Only whoever runs this heist can add locks to it.")
    return heist


def add_rows(request: Request, heist_id: int, text: str) -> tuple[HeistPlan, Outcome]:
    heist = open_to_additions(request)
    if heist.id != heist_id:
        raise Refusal("The heist that this form was for has ended.")
    run = loading.run_of(request, heist)
    named = (id_ for row in run.all_rows for ids in ((row.id, row.key or 0), *row.after) for id_ in ids)
    joining = Joining(heist.routed, run.reached if heist.solo else run.rows, max(named, default=0))
    house = house_rules(request, heist.gm, solo=heist.solo)
    read = read_heist(text, request.book, difficulty=heist.difficulty, solo=heist.solo, joining=joining, house=house)
    if (total := heist.posted + heist.waiting + len(read.rows)) > MOST_LOCKS:
        count = "too many" if heist.solo and heist.routed else total
        raise BadFile([f"That would make {count} locks. A heist has at most {MOST_LOCKS}."])
    room.check_room_to_store(request, len(read.rows))
    settle_makes(request, heist, read.rows, reserve=True)
    plans.save(request.db, heist.id, joined(run.all_rows, read.rows, heist.gm))
    heist = replace(heist, waiting=heist.waiting + len(read.rows), warnings=read.first_warnings)
    heists.save(request.db, heist, request.now)
    loading.survey(request, heist)
    shown = HeistPlan(heist, ()) if heist.solo else plan_of(request, heist)
    return shown, Outcome(others=heist_cards(request, heist))
