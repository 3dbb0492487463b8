from msgspec.json import Decoder
from msgspec.structs import replace

from bot.rules.thief import Thief
from bot.store.database import Transaction
from bot.store.records import TOUCH_IS_DUE, count, dump, every, first, next_id, one

_THIEF = Decoder(Thief)
_OWN = "SELECT state FROM thieves WHERE user = ? AND place = ? AND heist IS NULL"
_CHOSEN = f"{_OWN} AND id = (SELECT thief FROM active_thieves WHERE channel = ? AND user = ?)"
_IN_USE = f"""
    SELECT 1 FROM thieves AS this WHERE id = :thief AND NOT ({TOUCH_IS_DUE})
    AND (heist IS NOT NULL OR id = (SELECT thief FROM active_thieves WHERE channel = :channel AND user = :user))
    AND NOT EXISTS (
        SELECT 1 FROM thieves WHERE user = :user AND place = :place AND id != :thief AND +touched >= this.touched
    )"""


def active(db: Transaction, place: int, user: int, channel: int, parent: int) -> Thief:
    """The one chosen in this channel, else in a thread's parent, else the one used last; else a blank one."""
    return (
        one(db, _THIEF, _CHOSEN, user, place, channel, user)
        or one(db, _THIEF, _CHOSEN, user, place, parent, user)
        or one(db, _THIEF, f"{_OWN} ORDER BY touched DESC, id DESC LIMIT 1", user, place)
        or Thief()
    )


def players_in(db: Transaction, channel: int, limit: int) -> list[int]:
    """Those who have played or chosen a thief here, the latest first."""
    query = """
        SELECT user FROM (
            SELECT user, touched FROM names WHERE channel = :channel AND called IS NOT NULL
            UNION ALL SELECT user, 0 FROM active_thieves WHERE channel = :channel
        ) GROUP BY user ORDER BY max(touched) DESC, user LIMIT :limit"""
    return [user for (user,) in db.execute(query, {"channel": channel, "limit": limit})]


def copy_in(db: Transaction, heist: int, user: int) -> Thief | None:
    return one(db, _THIEF, "SELECT state FROM thieves WHERE heist = ? AND user = ?", heist, user)


def load(db: Transaction, thief: int) -> Thief | None:
    return first(db.execute("SELECT state FROM thieves WHERE id = ?", (thief,)), _THIEF)


def of_player(db: Transaction, place: int, user: int) -> list[Thief]:
    return every(db.execute(f"{_OWN} ORDER BY id", (user, place)), _THIEF)


def everywhere(db: Transaction, user: int) -> list[tuple[int, Thief]]:
    rows = db.execute("SELECT place, state FROM thieves WHERE user = ? ORDER BY id", (user,))
    return [(place, _THIEF.decode(state)) for place, state in rows]


def count_everywhere(db: Transaction, user: int) -> int:
    return count(db, "SELECT count(*) FROM thieves WHERE user = ? AND heist IS NULL", user)


def add(db: Transaction, place: int, user: int, thief: Thief, now: float) -> Thief:
    thief = replace(thief, id=next_id(db, "thieves"))
    db.execute(
        "INSERT INTO thieves VALUES (?, ?, ?, ?, ?, ?)", (thief.id, place, user, now, dump(thief), thief.heist or None)
    )
    return thief


def save(db: Transaction, thief: Thief, now: float) -> None:
    db.execute("UPDATE thieves SET state = ?, touched = ? WHERE id = ?", (dump(thief), now, thief.id))


def is_in_use(db: Transaction, place: int, user: int, channel: int, thief: int, now: float) -> bool:
    """Whether it is chosen here, and was the last to be used, and that lately. Using it again then changes nothing."""
    values = {"place": place, "user": user, "channel": channel, "thief": thief, "now": now}
    return db.execute(_IN_USE, values).fetchone() is not None


def activate(db: Transaction, channel: int, user: int, thief: int) -> None:
    db.execute(
        "INSERT INTO active_thieves VALUES (?, ?, ?)"
        " ON CONFLICT (channel, user) DO UPDATE SET thief = excluded.thief WHERE thief != excluded.thief",
        (channel, user, thief),
    )


def channels_of(db: Transaction, thief: int, limit: int) -> list[int]:
    """Where it is played, the newest channels first."""
    query = "SELECT channel FROM active_thieves WHERE thief = ? ORDER BY channel DESC LIMIT ?"
    return [channel for (channel,) in db.execute(query, (thief, limit))]


def delete(db: Transaction, thief: int) -> None:
    db.execute("DELETE FROM thieves WHERE id = ?", (thief,))
