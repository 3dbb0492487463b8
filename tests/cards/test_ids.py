import inspect
import re

from bot.cards import ids
from cogs import router


def test_the_router_has_a_case_for_every_kind_of_id():
    cases = tuple(getattr(ids, name) for name in re.findall(r"case ids\.(\w+)\(", inspect.getsource(router)))
    assert [kind for kind in ids.KINDS if not issubclass(kind, cases)] == [] and ids.Cancel in ids.KINDS
