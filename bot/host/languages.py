"""Which language each table plays in."""

from collections.abc import Mapping

from bot.store import table_settings
from bot.store.database import Database
from bot.words import ENGLISH, Language


class Languages:
    """The tables' choices are kept in memory, since even a refusal that reads nothing must be in the right one."""

    def __init__(self, shipped: Mapping[str, Language] = {}, usual: Language = ENGLISH) -> None:
        self.by_code = {ENGLISH.code: ENGLISH, **shipped}
        self.usual = usual
        self._chosen: Mapping[tuple[int, int], str] = {}

    async def reload(self, database: Database) -> None:
        self._chosen = await database.read(table_settings.languages)

    def of_table(self, place: int, channel: int, parent: int, locale: str) -> Language:
        for each in (channel, parent or channel, table_settings.SERVER):
            if language := self.by_code.get(self._chosen.get((place, each), "")):
                return language
        found = self.of_locale(locale)
        return found if found and found is not ENGLISH else self.usual

    def of_locale(self, locale: str) -> Language | None:
        """Discord's `es-ES` and `es-419` are both `es`."""
        return self.by_code.get(locale) or self.by_code.get(locale.partition("-")[0])
