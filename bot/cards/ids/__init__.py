"""The ids of buttons, menus and forms, such as `lw1:play:7:3:guess:twist`.

They stay on screen for ever, so they are a stored format: add tags and trailing fields with defaults, and change none.
A new one is a class in its subject's file here, and a case in cogs/router.py.
"""

import operator
import re
from functools import reduce

import msgspec

from bot.cards.ids.base import PREFIX as PREFIX
from bot.cards.ids.base import Id as Id
from bot.cards.ids.base import Number as Number
from bot.cards.ids.campaigns import *
from bot.cards.ids.general import *
from bot.cards.ids.gms import *
from bot.cards.ids.heists import *
from bot.cards.ids.locks import *
from bot.cards.ids.pages import *
from bot.cards.ids.plans import *
from bot.cards.ids.thieves import *

_SERIAL = re.compile(r"~[0-9a-f]{8}\Z")


def _kinds_of(base: type[Id]) -> list[type[Id]]:
    return [kind for child in base.__subclasses__() for kind in (child, *_kinds_of(child))]


KINDS = tuple(_kinds_of(Id))
# Kept, since msgspec.convert works out a union this wide anew at each call.
_READER: msgspec.msgpack.Decoder[Id] = msgspec.msgpack.Decoder(reduce(operator.or_, KINDS), strict=False)


def with_serial(form: Id, serial: int) -> str:
    """A phone shows a form as it last saw one of that id, so each showing has an id of its own."""
    return f"{form}~{serial:08x}"


def read_id(text: str) -> Id | None:
    prefix, *parts = _SERIAL.sub("", text).split(":")
    try:
        read = _READER.decode(msgspec.msgpack.encode(parts))
    except msgspec.ValidationError:
        return None
    return read if prefix == PREFIX else None
