"""The host's settings, from the environment or from .env in the working folder."""

import io
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values

from bot.files.encodings import decode
from bot.rules.refusals import BadFile

LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")


class BadSetting(Exception):
    pass


@dataclass(frozen=True)
class Settings:
    token: str = field(default="", repr=False)
    database_path: Path = Path("data/lockwright.db")
    dev_guild_id: int | None = None
    log_level: str = "INFO"
    retention_days: int = 365
    register_anyway: bool = False


def load_settings(environment: Mapping[str, str] = os.environ, env_file: Path = Path(".env")) -> Settings:
    """The environment wins over the file. An empty value counts as not set."""
    values = {
        name.upper(): value.strip().strip("\"'“”‘’").strip()
        for source in (_read_env_file(env_file), environment)
        for name, value in source.items()
        if value and value.strip()
    }
    defaults = Settings()
    level = values.get("LOG_LEVEL", defaults.log_level).upper()
    level = "WARNING" if level == "WARN" else level
    if level not in LOG_LEVELS:
        raise BadSetting(f"LOG_LEVEL must be one of {', '.join(LOG_LEVELS)}.")
    token = values.get("DISCORD_TOKEN", "").removeprefix("Bot ").strip()
    if not token.isascii() or not token.isprintable() or " " in token:
        raise BadSetting(
            "DISCORD_TOKEN holds a space or an odd character. Copy the token again, with nothing after it."
        )
    return Settings(
        token=token,
        database_path=Path(values.get("DATABASE_PATH") or defaults.database_path).expanduser().resolve(),
        dev_guild_id=_number(values, "DEV_GUILD_ID", 2**63, "a server's id, which is all digits"),
        log_level=level,
        retention_days=_number(values, "RETENTION_DAYS", 10**6, "a number of days, 1 or more")
        or defaults.retention_days,
    )


def _read_env_file(path: Path) -> Mapping[str, str | None]:
    if not path.is_file():
        return {}
    try:
        text = decode(path.read_bytes())  # Notepad and PowerShell save with a byte-order mark, or as UTF-16.
    except (OSError, BadFile):
        raise BadSetting(f"{path.resolve()} cannot be read. Save it as plain text, readable by this user.") from None
    values = dotenv_values(stream=io.StringIO(text.replace("\xa0", " "), newline=None), interpolate=False)
    for name, value in values.items():
        if name == "DATABASE_PATH" and value and not value.isprintable():
            raise BadSetting(f"DATABASE_PATH in {path} has a backslash inside double quotes. Remove the quotes.")
    return values


def _number(values: Mapping[str, str], name: str, below: int, wanted: str) -> int | None:
    text = values.get(name)
    if not text:
        return None
    if not (text.isascii() and text.isdigit() and len(text) < 20 and 0 < int(text) < below):
        raise BadSetting(f"{name} must be {wanted}.")
    return int(text)
