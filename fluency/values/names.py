"""Names that stay the same from run to run."""

import re
from datetime import datetime

_UUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
ADDRESS = re.compile(r"0x[0-9a-fA-F]{8,}")
"""A Python object's default `repr` shows its address like this."""

# These parts may differ in every run, so no item's id holds them. Stored ids depend on this pattern.
VOLATILE = re.compile(
    rf"""[-_ ]?(?:
        {_UUID}
      | \d{{4}}[-_.]?\d\d[-_.]?\d\d[-_ T]?\d\d[-_:.]?\d\d[-_:.]?\d\d+(?:\.\d+)?   # a date with its time
      | \d{{6}}\.\d{{3}} | \d{{9,}}(?:\.\d+)?                                     # a time of day, or since 1970
      | {ADDRESS.pattern}
    )""",
    re.VERBOSE,
)

# This is narrower than VOLATILE: most long numbers, such as those of orders and phones, are no time.
TIME = re.compile(
    r"""[-_ ]?(?<!\d)(?:
        20\d\d[-_.]?[01]\d[-_.]?[0-3]\d                   # a date,
        (?:[-_ T]|[ ]at[ ]|[ ]?[上下]午)?                 # the words that macOS puts before a time,
        [0-2]?\d[-_:.]?[0-5]\d[-_:.]?[0-5]\d+(?:\.\d+)?   # and its time
      | [0-2]\d[0-5]\d[0-5]\d\.\d{3}                      # a time of day
      | (?:1[5-9]|2[01])\d{8}(?:\d{3}){0,3}(?:\.\d+)?     # the time since 1970, from 2017 to 2039
    )(?!\d)""",
    re.VERBOSE,
)
_CHANGING = re.compile(rf"[-_ ]?(?:{_UUID}|{ADDRESS.pattern})")


def stable(name: str) -> str:
    """Drop the name's times, UUIDs and addresses."""
    return TIME.sub("", _CHANGING.sub("", name))


def time_in(name: str) -> float | None:
    """Give the date and time in a name, in seconds since 1970."""
    found = TIME.search(name)
    digits = re.sub(r"\D", "", found[0]) if found else ""
    try:
        return datetime.strptime(digits[:14], "%Y%m%d%H%M%S").timestamp() if len(digits) >= 14 else None
    except (ValueError, OSError):
        return None
