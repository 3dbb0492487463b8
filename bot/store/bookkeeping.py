"""What the bot remembers about itself."""

from bot.store.database import Transaction


def first_sight(db: Transaction, interaction: int, now: float) -> bool:
    return db.execute("INSERT OR IGNORE INTO seen VALUES (?, ?)", (interaction, now)).rowcount == 1


def recall(db: Transaction, key: str) -> str | None:
    return next((value for (value,) in db.execute("SELECT value FROM meta WHERE key = ?", (key,))), None)


def remember(db: Transaction, key: str, value: str) -> None:
    db.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (key, value))
