"""The forms behind a panel's Edit. Discord keeps nothing of a form, so what it showed and what was typed are stored."""

from msgspec.structs import replace

from bot.play.locks import editing
from bot.play.locks.views import view
from bot.play.request import Request
from bot.rules.refusals import Refusal
from bot.rules.typed import Options, one_line
from bot.rules.views import LockEdit
from bot.store import lock_forms
from bot.store.lock_forms import OpenForm


def open_form(request: Request, lock_id: int, again: bool = False) -> LockEdit:
    """With `again`, it has what was typed into the form that was refused."""
    lock = editing.editable(request, lock_id)
    typed = lock_forms.load(request.db, lock.id, request.user).refused if again else {}
    shown = editing.options_of(request, lock)
    lock_forms.save(request.db, lock.id, request.user, OpenForm(shown, typed))
    return LockEdit(view(request, lock), shown | typed, editing.why_rules_stay(request, lock) is None)


def submit(request: Request, lock_id: int, typed: Options) -> int:
    """Only the fields that were touched change, so a co-GM's edit of another is kept. Gives the lock's id."""
    lock = editing.editable(request, lock_id)
    editing.edit_lock(request, lock.id, _touched(lock_forms.load(request.db, lock_id, request.user), typed))
    lock_forms.delete(request.db, lock_id, request.user)
    return lock.id


def keep_refused(request: Request, lock_id: int, typed: Options) -> bool:
    """False if the lock is no longer theirs to edit."""
    try:
        lock = editing.editable(request, lock_id)
    except Refusal:
        return False
    form = lock_forms.load(request.db, lock_id, request.user)
    lock_forms.save(request.db, lock.id, request.user, replace(form, refused=_touched(form, typed)))
    return True


def _touched(form: OpenForm, typed: Options) -> dict[str, str]:
    return {option: text for option, text in typed.items() if one_line(text) != form.shown.get(option)}
