"""Deno reads TZ as a zone's name, and takes a POSIX rule such as CET-1CEST,M3.5.0,M10.5.0/3 for UTC."""

import os
import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo, available_timezones

from refdist.base.problems import RefdistError, quote

POSIX_RULE = re.compile(r":?(<.+>|[A-Za-z]{3,})[-+]?\d")
HOURS_COMPARED = 2 * 366 * 24


def zone_setting(now: datetime) -> dict[str, str]:
    """For Deno's environment: in place of a rule, a named zone whose clocks have lately shown the same."""
    rule = os.environ.get("TZ", "")
    if not POSIX_RULE.match(rule):
        return {}
    moments = [(now - timedelta(hours=hours)).astimezone() for hours in range(HOURS_COMPARED)]
    # The Etc zones come first, because their offsets were never different.
    for name in sorted(available_timezones(), key=lambda name: (not name.startswith("Etc/"), name)):
        zone = ZoneInfo(name)
        if "/" in name and all(each.astimezone(zone).utcoffset() == each.utcoffset() for each in moments):
            return {"TZ": name}
    raise RefdistError(
        f"TZ is {quote(rule)}, a rule that no time zone follows. Set it to a name like Europe/Berlin."
    )
