"""Names that stay the same from run to run."""

import re

# What differs in every run, so that no id may hold it.
VOLATILE = re.compile(
    r"""[-_ ]?(?:
        [0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}                             # a UUID
      | \d{4}[-_.]?\d\d[-_.]?\d\d[-_ T]?\d\d[-_:.]?\d\d[-_:.]?\d\d+(?:\.\d+)?   # a date with its time
      | \d{6}\.\d{3} | \d{9,}(?:\.\d+)?                                         # a time of day, or since 1970
      | 0x[0-9a-fA-F]{8,}                                                       # a Python object's address
    )""",
    re.VERBOSE,
)


def stable(name: str) -> str:
    return VOLATILE.sub("", name)
