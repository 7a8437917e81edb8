"""A report's time is stored in UTC and shown in the reader's zone."""

from datetime import UTC, datetime


def local_time(created_at: str) -> datetime:
    time = datetime.fromisoformat(created_at)
    return time.replace(tzinfo=time.tzinfo or UTC).astimezone()


def zone(created_at: str) -> str:
    """Name the zone by its offset, since a name such as CST means several."""
    offset = f"{local_time(created_at):%z}"
    return "UTC" if offset == "+0000" else f"UTC{offset[:3]}:{offset[3:5]}"


def moment(created_at: str) -> str:
    return f"{local_time(created_at):%Y-%m-%d %H:%M:%S} {zone(created_at)}"
