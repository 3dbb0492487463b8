"""The ids of buttons, menus and forms, such as `lw1:play:7:3:guess:twist`.

They stay on screen for ever, so they are a stored format: add tags and trailing fields with defaults, and change none.
"""

import re
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from bot.rules.heist.editing import FormName
from bot.rules.taps import Answer, Assist, Control, Kind

PREFIX = "lw1"
_SERIAL = re.compile(r"~[0-9a-f]{8}\Z")

Number = Annotated[int, Meta(ge=0, le=2**63 - 1)]
Topic = Literal["play", "gm", "combination", "tumbler", "heist", "privacy"]
Listing = Literal["log", "plan", "recap", "notebook", "makes", "locks"]
EditPart = Literal["words", "rules", "extras"]
PrivacyStep = Literal["about", "export", "ask", "delete"]


class _Id(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    def __str__(self) -> str:
        return ":".join(map(str, (PREFIX, *msgspec.to_builtins(self))))


class Play(_Id, frozen=True, tag="play"):
    """On a card. A menu's choice takes the place of `detail`."""

    lock: Number
    revision: Number
    kind: Kind
    detail: str = ""


class PlayAside(Play, frozen=True, tag="aside"):
    """In a private reply."""


class NumberForm(Play, frozen=True, tag="number"):
    pass


class PlayAnyTime(_Id, frozen=True, tag="any"):
    """Under More, which stays open while play goes on. It rolls no dice, so it can't be out of date."""

    lock: Number
    kind: Kind


class OpenBoost(_Id, frozen=True, tag="boost"):
    lock: Number


class BoostForm(_Id, frozen=True, tag="boosted"):
    """`asks` is 1 if it has a field for a missing number."""

    lock: Number
    asks: Number = 0


class OpenMore(_Id, frozen=True, tag="more"):
    lock: Number


class OpenAssist(_Id, frozen=True, tag="assist"):
    lock: Number


class GiveAssist(_Id, frozen=True, tag="give"):
    lock: Number
    assist: Assist
    on_card: Number = 0


class AssistForm(GiveAssist, frozen=True, tag="giving"):
    pass


class AnswerAsk(_Id, frozen=True, tag="answer"):
    ask: Number
    answer: Answer


class TakeOver(_Id, frozen=True, tag="take"):
    lock: Number


class AskGiveUp(_Id, frozen=True, tag="giveup"):
    lock: Number


class ShowCard(_Id, frozen=True, tag="show"):
    """A menu's choice takes the place of `lock`."""

    lock: Number


class OpenPanel(_Id, frozen=True, tag="gm"):
    lock: Number


class Rule(_Id, frozen=True, tag="rule"):
    lock: Number
    revision: Number
    control: Control


class EditLock(_Id, frozen=True, tag="editlock"):
    """With `again`, the form has what was typed into the one that was refused."""

    lock: Number
    step: EditPart | Literal["choose", "back"] = "choose"
    again: Number = 0


class EditLockForm(_Id, frozen=True, tag="lockform"):
    lock: Number
    part: EditPart


class NextLock(_Id, frozen=True, tag="next"):
    lock: Number


class TakeWay(_Id, frozen=True, tag="way"):
    """`number` is the way's public one. `on_lock` is the card that it is on; 0 for the board."""

    heist: Number
    number: Number
    on_lock: Number = 0


class WayMenu(_Id, frozen=True, tag="ways"):
    heist: Number
    page: Number


class PostRow(_Id, frozen=True, tag="postrow"):
    """The GM's menu of waiting rows, whose choice takes the place of `row`; or one row's button."""

    heist: Number
    row: Number = 0


class OpenMap(_Id, frozen=True, tag="map"):
    heist: Number


class Leave(_Id, frozen=True, tag="leave"):
    heist: Number
    step: Literal["ask", "now"] = "ask"


class Resume(_Id, frozen=True, tag="resume"):
    heist: Number


class Solo(_Id, frozen=True, tag="solo"):
    """Anyone's way into a solo heist. `heist` is the one whose recap it is on."""

    step: Literal["again", "new", "daily", "tutorial", "record"]
    heist: Number = 0


class Begin(_Id, frozen=True, tag="begin"):
    heist: Number


class RowsForm(_Id, frozen=True, tag="rows"):
    heist: Number


class Editor(_Id, frozen=True, tag="edit"):
    """`of` is a row, or for `again` a form that was refused. A menu's choice takes its place. `new` needs no heist."""

    heist: Number
    step: Literal["page", "row", "ask", "drop", "again", "new", "anew"] = "page"
    of: Number = 0


class OpenEditorForm(_Id, frozen=True, tag="editopen"):
    heist: Number
    form: FormName
    row: Number = 0


class EditorForm(OpenEditorForm, frozen=True, tag="editform"):
    marks: str = ""
    """Of the values that it showed."""


class SaveHeist(_Id, frozen=True, tag="save"):
    """`of` is the entry to save `over`."""

    heist: Number
    step: Literal["tap", "ask", "form", "over"] = "tap"
    of: Number = 0


class Library(_Id, frozen=True, tag="library"):
    """`of` is an entry, or a page. A menu's choice takes its place."""

    step: Literal["open", "page", "show", "start", "export", "ask", "delete"] = "open"
    of: Number = 0


class Page(_Id, frozen=True, tag="page"):
    """Page 0 opens the listing in a new private message; any other turns the page."""

    listing: Listing
    of: Number = 0
    page: Number = 0


class LogPage(_Id, frozen=True, tag="log"):
    """The page that goes on from this line of this revision's entry, or back from just before it."""

    lock: Number
    way: Literal["on", "back"] = "back"
    revision: Number = 2**63 - 1
    line: Number = 0


class LogPart(_Id, frozen=True, tag="logpart"):
    """Where a part of a heist's exported log begins."""

    heist: Number
    part: Number = 1
    lock: Number = 0
    revision: Number = 0


class DataPart(_Id, frozen=True, tag="datapart"):
    """Where a part of the copy of one's own data begins: in which section, and after what."""

    part: Number = 1
    section: str = ""
    id: Number = 0
    revision: Number = 0


class Sheets(_Id, frozen=True, tag="thief"):
    step: Literal["open", "back", "sheet", "new", "kit", "restock", "skills", "use", "hand", "ask", "delete"] = "open"
    thief: Number = 0


class SheetForm(_Id, frozen=True, tag="sheet"):
    thief: Number
    new: Number = 0


class SkillsForm(_Id, frozen=True, tag="skills"):
    thief: Number


class KitForm(_Id, frozen=True, tag="kit"):
    """Carries the counts that it showed."""

    thief: Number
    cheap: Number
    standard: Number
    fine: Number


class Adopt(_Id, frozen=True, tag="adopt"):
    """Release 1.0.0's has only the sample."""

    sample: str
    heist: Number = 0


class Help(_Id, frozen=True, tag="help"):
    """A button for `topic`, or the menu of topics."""

    topic: Topic = "play"


class Privacy(_Id, frozen=True, tag="privacy"):
    step: PrivacyStep


class Cancel(_Id, frozen=True, tag="cancel"):
    pass


LockId = Play | PlayAside | PlayAnyTime | NumberForm | OpenMore | TakeOver | AskGiveUp | ShowCard | OpenPanel | Rule
PageId = Page | LogPage | LogPart | DataPart
AssistId = OpenAssist | GiveAssist | AssistForm | AnswerAsk
HeistId = TakeWay | WayMenu | PostRow | OpenMap | Leave | Resume | Solo
EditorId = Editor | OpenEditorForm | EditorForm | SaveHeist | Library
Id = (
    AssistId
    | HeistId
    | EditorId
    | SkillsForm
    | OpenBoost
    | BoostForm
    | LockId
    | EditLock
    | EditLockForm
    | NextLock
    | Begin
    | RowsForm
    | PageId
    | Sheets
    | SheetForm
    | KitForm
    | Adopt
    | Help
    | Privacy
    | Cancel
)


def with_serial(form: Id, serial: int) -> str:
    """A phone shows a form as it last saw one of that id, so each showing has an id of its own."""
    return f"{form}~{serial:08x}"


# Kept, since msgspec.convert works out a union this wide anew at each call.
_READER: msgspec.msgpack.Decoder[Id] = msgspec.msgpack.Decoder(Id, strict=False)


def read_id(text: str) -> Id | None:
    prefix, *parts = _SERIAL.sub("", text).split(":")
    try:
        read = _READER.decode(msgspec.msgpack.encode(parts))
    except msgspec.ValidationError:
        return None
    return read if prefix == PREFIX else None
