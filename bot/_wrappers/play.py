"""What gave an Outcome, or views of the cards to repaint."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot._wrappers.outcome import only_outcome, views_of, with_outcome
from bot.play import dms, repaints
from bot.play.gms import panel, settings
from bot.play.heists import adding, ending, runs
from bot.play.locks import makes, moves, posting, recording
from bot.play.locks import views as lock_views
from bot.play.request import Request
from bot.play.thieves import sheets
from bot.rules.events import BaseEvent
from bot.rules.heist.state import Heist
from bot.rules.lock import Lock
from bot.rules.spec import LockSpec
from bot.rules.thief import Kit, Thief
from bot.rules.views import Dm, GmView, HeistPlan, LockView
from bot.store.makes import Maker


def _record(
    request: Request,
    before: Lock,
    after: Lock,
    happened: Sequence[BaseEvent],
    thief: Thief | None = None,
    kit: Kit | None = None,
) -> None:
    recording.record(request, before, recording.Tap(after, happened, thief, kit))


def _post(request: Request, spec: LockSpec, maker: Maker, heist: Heist | None, picker: int | None = None) -> GmView:
    lock = posting.post(request, spec, maker, heist, picker)
    return lock_views.secrets(request, lock, lock.gm)


def _take_notes(request: Request, lock: Lock) -> int:
    makes.take_notes(request, lock)
    return lock.id


def heist_cards(request: Request, heist: Heist, but: int | None = None) -> tuple[LockView, ...]:
    return views_of(request, *(lock for lock in repaints.heist_locks(request, heist) if lock != but))


def letters(request: Request, owner: Lock | Heist, *written: Dm) -> tuple[Dm, ...]:
    return tuple(dm for dm in written if dms.is_wanted(request, owner, dm.about))


add_rows = with_outcome(adding.add_rows)
adopt = with_outcome(sheets.adopt)
begin = only_outcome(runs.begin)
change_settings = with_outcome(settings.change_settings)
delete_thief = with_outcome(sheets.delete)
end = only_outcome(ending.end)
fill_sheet = with_outcome(sheets.fill_sheet)
make_noise = with_outcome(runs.make_noise)
new_lock = with_outcome(
    posting.new_lock, lambda shown, outcome: (shown if isinstance(shown, GmView) else None, outcome)
)
next_lock = only_outcome(runs.next_lock)
play = only_outcome(moves.play)
play_with_number = only_outcome(moves.play_with_number)
post = with_outcome(_post)
record = only_outcome(_record)
rekey = with_outcome(makes.rekey, lambda done, outcome: (done.make, done.is_new, outcome))
set_kit = with_outcome(sheets.set_kit)
set_sheet = with_outcome(sheets.set_sheet)
start = with_outcome(runs.start, lambda shown, outcome: (shown if isinstance(shown, HeistPlan) else None, outcome))
take_notes = with_outcome(_take_notes, lambda own, outcome: tuple(each for each in outcome.others if each.id != own))
take_over = with_outcome(settings.take_over)
use_control = with_outcome(panel.use, lambda used, outcome: (used.panel, replace(outcome, stale=used.stale)))
use_thief = with_outcome(sheets.use)
