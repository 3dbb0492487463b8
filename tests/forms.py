"""Filling in a form as a person does: what it showed stays, unless they change it."""

from tests.payloads import walk
from tests.table import menus


def fields(opened):
    """By name."""
    assert opened.modal, "no form was opened"
    found = {each["custom_id"]: each for each in walk(opened.modal["components"]) if "custom_id" in each}
    assert len(opened.modal["custom_id"]) <= 100 and 0 < len(found) <= 5
    assert all(len(each.get("options", ())) <= 25 for each in found.values())
    return found


def shown(opened):
    return {
        name: [option["value"] for option in each["options"] if option.get("default")]
        if "options" in each
        else each.get("value") or ""
        for name, each in fields(opened).items()
    }


def option(menu, words):
    """The value of the choice whose label ends so, or that is that value."""
    return next(each["value"] for each in menu["options"] if each["label"].endswith(words) or each["value"] == words)


async def fill(who, opened, changes):
    values, controls = shown(opened), fields(opened)
    for name, value in changes.items():
        wanted = [value] if isinstance(value, str) else value
        values[name] = [option(controls[name], each) for each in wanted] if "options" in controls[name] else value
    return await who.submit_modal(opened, values)


async def pick(table, who, prompt, words):
    message = next(each for each in table.newest_first(who) if prompt in menus(each))
    return await table.choose(who, prompt, option(menus(message)[prompt], words))
