"""The floor: a discord.py bot that builds and sends a fixed card, with no rules, database or picture."""

import json
import os
from pathlib import Path
from typing import Any

import discord
from discord import ui


def build(part: dict[str, Any]) -> Any:
    children = [build(child) for child in part.get("components", []) if child["type"] != 12]
    match part["type"]:
        case 17:
            return ui.Container(*children, accent_colour=part["accent_color"])
        case 1:
            return ui.ActionRow(*children)
        case 2:
            return ui.Button(label=part["label"], custom_id=part["custom_id"], style=discord.ButtonStyle(part["style"]))
        case 3:
            options = [discord.SelectOption(label=each["label"], value=each["value"]) for each in part["options"]]
            return ui.Select(custom_id=part["custom_id"], placeholder=part["placeholder"], options=options)
        case 10:
            return ui.TextDisplay(part["content"])
    return ui.Separator()


class Floor(discord.Client):
    def __init__(self) -> None:
        super().__init__(intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none())
        self.cards = json.loads(Path("cards.json").read_text("utf-8"))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        view = ui.LayoutView(timeout=None)
        view.add_item(build(self.cards[dict(interaction.data or {})["custom_id"]]))
        view.stop()
        await interaction.response.edit_message(view=view)


if __name__ == "__main__":
    # Only ever started through the stand-in's launcher.
    if not discord.http.Route.BASE.startswith(("http://127.0.0.1:", "https://127.0.0.1:")):
        raise SystemExit("Run python -m benchmarks instead.")
    Floor().run(os.environ["DISCORD_TOKEN"], log_handler=None)
