import discord
from discord import app_commands
from discord.ext import commands

from bot.cards import ids
from bot.chat.client import Lockwright
from bot.play.locks.finding import Typed
from bot.rules.typed import as_options
from bot.words import msg
from cogs import suggestions
from cogs.answers import gms, reference
from cogs.exchange import Interaction, serve
from cogs.options import given


class GmCommands(commands.GroupCog, group_name="gm", group_description=msg("The GM's tools")):
    @app_commands.command(description=msg("A lock's secrets and your controls, in private"))
    @app_commands.describe(lock=msg("Which lock; or type the name of a row that waits in your heist"))
    @app_commands.autocomplete(lock=suggestions.any_lock)
    async def panel(self, interaction: Interaction, lock: str | None = None) -> None:
        await serve(interaction, gms.open_panel, Typed(lock, ended_too=True))

    @app_commands.command(description=msg("See or change your settings as a GM on this server"))
    @app_commands.describe(
        dm=msg("DM me each lock's secrets, and when the table needs me"),
        notebook=msg("Keep notes on my makes for the players"),
        odds=msg("Show the odds on my cards"),
        assist=msg("Let players lend a hand and keep watch"),
        pictures=msg("Draw my tumbler locks; off gives a text map"),
        difficulty=msg("House rule: for combination locks that give none; none clears it"),
        exact=msg("House rule: match the odds of the plain roll, wherever there is one"),
        force=msg("House rule: the DC to force a lock that gives none; no clears it"),
        theme=msg("House rule: a theme, or three words of your own; none clears it"),
    )
    @app_commands.autocomplete(difficulty=suggestions.house_difficulty, theme=suggestions.theme)
    async def settings(
        self,
        interaction: Interaction,
        dm: bool | None = None,
        notebook: bool | None = None,
        odds: bool | None = None,
        pictures: bool | None = None,
        assist: bool | None = None,
        difficulty: str | None = None,
        exact: bool | None = None,
        force: str | None = None,
        theme: str | None = None,
    ) -> None:
        await serve(
            interaction,
            gms.change_settings,
            {"dm": dm, "notebook": notebook, "odds": odds, "pictures": pictures, "assist": assist},
            as_options(difficulty=difficulty, exact=exact, force=force, theme=theme),
        )

    @app_commands.command(description=msg("Your makes and their combinations, in private"))
    async def makes(self, interaction: Interaction) -> None:
        await serve(interaction, reference.page, ids.Page("makes"))

    @app_commands.command(description=msg("Give one of your makes a new combination, and forget its notes"))
    @app_commands.describe(
        make=msg("Which make"), combination=msg("Three actions, such as twist tap turn; random by default")
    )
    @app_commands.autocomplete(make=suggestions.own_make)
    async def rekey(self, interaction: Interaction, make: str, combination: str | None = None) -> None:
        await serve(interaction, gms.rekey, given(interaction))

    @app_commands.command(description=msg("Let a co-GM see your secrets and use your controls on this server"))
    @app_commands.describe(player=msg("Your co-GM"), remove=msg("Stop sharing with them"))
    async def share(self, interaction: Interaction, player: discord.User, remove: bool = False) -> None:
        await serve(interaction, gms.share, player, remove)

    @app_commands.command(
        description=msg("Take this channel's locks and heist from a GM who has gone (needs Manage Server)")
    )
    async def takeover(self, interaction: Interaction) -> None:
        await serve(interaction, gms.take_over)


async def setup(bot: Lockwright) -> None:
    await bot.add_cog(GmCommands())
