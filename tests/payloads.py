"""Reading Discord's component JSON, and the limits that its schema misses."""

from bot.cards.text import length


def walk(components):
    for each in components:
        yield each
        yield from walk(each.get("components", []))
        yield from walk([each[key] for key in ("component", "accessory") if key in each])


def text_of(components):
    return "\n".join(each["content"] for each in walk(components) if each["type"] == 10)


def buttons_of(components):
    return {each["label"]: each for each in walk(components) if each["type"] == 2}


def limit_faults(components, files=()):
    parts = list(walk(components))
    ids = [each["custom_id"] for each in parts if "custom_id" in each]
    media = [item["media"] for each in parts for item in each.get("items", [])] + [
        each["file"] for each in parts if "file" in each
    ]
    linked = {each["url"].removeprefix("attachment://") for each in media}
    texts = [each["content"] for each in parts if each["type"] == 10]
    checks = {
        "more than 40 components": len(parts) > 40,
        "more than 4,000 characters": sum(map(length, texts)) > 4000,
        "an empty text": not all(text.strip() for text in texts),
        "an id twice": len(set(ids)) < len(ids),
        "an id over 100 characters": any(len(each) > 100 for each in ids),
        "files and links to them differ": linked != set(files),
        "more than three buttons in a row": any(each["type"] == 1 and len(each["components"]) > 3 for each in parts),
        "a long option": any(length(option["label"]) > 100 for each in parts for option in each.get("options", [])),
    }
    return [fault for fault, found in checks.items() if found]
