"""The one place that asks what time it is. Everything else takes the clock as an argument."""

import os
from datetime import UTC, datetime

from refdist.base.problems import RefdistError, quote


def current_time() -> datetime:
    """Now, in UTC and whole seconds, unless SOURCE_DATE_EPOCH fixes it."""
    epoch = os.environ.get("SOURCE_DATE_EPOCH")
    if epoch is None:
        return datetime.now(UTC).replace(microsecond=0)
    try:
        return datetime.fromtimestamp(int(epoch), UTC)
    except (ValueError, OverflowError, OSError):
        raise RefdistError(
            f"SOURCE_DATE_EPOCH is {quote(epoch)}, not a count of seconds since 1970."
        ) from None


def parse_moment(text: str) -> datetime:
    """An ISO 8601 date or timestamp, in UTC. One without a zone is taken to be in UTC."""
    moment = datetime.fromisoformat(text)
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


def timestamp(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="seconds").replace("+00:00", "Z")


def month_of(moment: datetime) -> str:
    return timestamp(moment)[:7]
