"""Changing a sheet or a kit from typed values, by command or by form."""

from msgspec.structs import asdict, replace

from bot.rules.refusals import BadOption
from bot.rules.rulebook import Rulebook
from bot.rules.thief import GRADES, LEVELS, MODIFIERS, MOST_PICKS, TOP_BONUS, Kit, Picks, Sheet
from bot.rules.typed import NAME_LIMIT, Options, as_options, read_choice, read_number, read_text


def edit_sheet(sheet: Sheet, options: Options, book: Rulebook) -> Sheet:
    """An option that is absent stays as it was; one that is empty is cleared."""
    read = Sheet(
        read_text(options, "name", NAME_LIMIT),
        read_number(options, "modifier", *MODIFIERS),
        read_number(options, "level", *LEVELS),
        read_choice(options, "rank", [rank.name for rank in book.ranks]),
        read_number(options, "bonus", 0, TOP_BONUS),
    )
    return replace(sheet, **{field: value for field, value in asdict(read).items() if field in options})


def write_sheet(sheet: Sheet) -> dict[str, str]:
    return as_options(**asdict(sheet))


def edit_kit(kit: Kit, options: Options) -> Kit:
    """Each grade that is given becomes that many fresh picks."""
    for grade in GRADES:
        if grade in options:
            kit = kit.with_picks(grade, Picks(read_number(options, grade, 0, MOST_PICKS) or 0))
    if use := read_choice(options, "use", GRADES):
        if use not in kit.stocked:
            raise BadOption("use", f"You have no {use} picks to use. Say how many you have as well.")
        return replace(kit, in_hand=use)
    if kit.stocked and kit.in_hand not in kit.stocked:
        return replace(kit, in_hand=kit.stocked[0])
    return kit
