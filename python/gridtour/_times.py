"""Python's times and durations, as text that the library reads."""

from datetime import datetime, time, timedelta

TIME_TYPES = (datetime, time, timedelta)


def time_text(value: datetime | time | timedelta) -> str:
    """A duration is text too, and not seconds, so that a key that is no time refuses it."""
    if not isinstance(value, timedelta):
        return value.isoformat()
    minutes, seconds = divmod(abs(value.total_seconds()), 60)
    sign = "-" if value.total_seconds() < 0 else ""
    return f"{sign}{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:09.6f}".removesuffix(".000000")
