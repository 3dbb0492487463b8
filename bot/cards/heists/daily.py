"""The daily heist: its day, the lines to paste, and a channel's record."""

from datetime import UTC, datetime

from bot.cards import ids
from bot.cards.heists.words import haul_words
from bot.cards.parts import GOLD, Button, Card, card, row
from bot.cards.text import counted, dotted, lines, small
from bot.rules import events
from bot.rules.heist.daily import DAY, WEEK, Placing, Record, money_in, treasures_in
from bot.rules.heist.haul import Haul
from bot.rules.heist.recap import LockStory, Recap
from bot.rules.heist.state import Heist, Verdict
from bot.rules.status import OPENED

_ENDINGS: dict[Verdict, str] = {"won": "🏆 Won", "got away": "🏃 Got away", "caught": "⛓️ Caught", "over": "📜 Over"}


def day_line(heist: Heist) -> str | None:
    if not heist.day:
        return None
    if heist.practice:
        return f"📅 **Practice** at the daily heist of {_date(heist.day)}. Only this channel's first run counts."
    return f"📅 The daily heist of {_date(heist.day)}. **This run counts.**"


def lines_to_paste(recap: Recap) -> str | None:
    """They name no row and no treasure, and don't tell a lock from a check."""
    heist = recap.heist
    if not heist.day or recap.verdict is None:
        return None
    pasted = lines(
        f"Lockwright, {_date(heist.day)}",
        _ENDINGS[recap.verdict] + (" (practice)" if heist.practice else ""),
        f"💰 {_unspoiled(recap.haul)}",
        "".join(map(_square, recap.locks)),
    )
    return lines(small("To paste elsewhere; it spoils nothing:"), f"```\n{pasted}\n```")


def daily_button() -> Button:
    return Button("Today's heist", ids.Solo("daily"))


def record_card(record: Record) -> Card:
    days = (_day(record, day) for day in range(record.today, record.today - WEEK, -1))
    best = [f"💰 Best haul: {haul_words(each.haul, 300)} ({_date(each.day)})" for each in record.best_hauls]
    return card(
        lines(
            "### 📅 The daily heist here",
            f"🔥 Streak: **{counted(record.streak, 'win')}**",
            *(best or ["💰 Best haul: nothing yet"]),
            _standing(record.standing) if record.standing else None,
        ),
        lines(*days),
        small(f"The next one comes <t:{(record.today + 1) * DAY}:R>, at midnight UTC."),
        None if record.tried_today else row(daily_button()),
        colour=GOLD,
    )


def _day(record: Record, day: int) -> str:
    result = record.results.get(day)
    name = "Today" if day == record.today else f"{_midnight(day):%a} {_midnight(day).day}"
    if result and result.verdict:
        return dotted(f"{name}: {_ENDINGS[result.verdict]}", _unspoiled(result.haul) if result.haul else None)
    if result:
        return f"{name}: {'🕯️ Under way' if day == record.running else 'not finished'}"
    if day == record.today:
        return f"{name}: {'played, and its result deleted' if record.tried_today else 'not played yet'}"
    return small(f"{name}: not played")


def _standing(standing: Placing) -> str:
    if standing.of == 1:
        return "🏅 No other channel on this server has finished today's."
    rank = standing.rank
    suffix = "th" if 10 < rank % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(rank % 10, "th")
    return f"🏅 Today: **{'joint ' * standing.shared}{rank}{suffix} of {standing.of}** channels on this server."


def _unspoiled(haul: Haul) -> str:
    money, treasures = Haul(money_in(haul)), treasures_in(haul)
    found = (haul_words(money) if money else None, counted(treasures, "treasure") if treasures else None)
    return ", ".join(filter(None, found)) or "nothing"


def _square(lock: LockStory) -> str:
    forced = (entry := lock.ended_by) and any(isinstance(event, events.Forced) for event in entry.events)
    if forced or lock.status == "failed":
        return "🟨"
    return "🟩" if lock.status in OPENED else "⬛" if lock.status == "abandoned" else "🟥"


def _date(day: int) -> str:
    return f"{_midnight(day).day} {_midnight(day):%b %Y}"


def _midnight(day: int) -> datetime:
    return datetime.fromtimestamp(day * DAY, UTC)
