"""The versioned JSON files that fluency itself writes and reads back."""

from pathlib import Path
from typing import TypeVar

from fluency.errors import UsageError
from fluency.messages import Text
from fluency.userfiles.json_file import read_json
from fluency.userfiles.validating import validate

T = TypeVar("T")

# A report takes about 1 kB an item.
LIMIT_MB = 256


def read_stored(path: Path, shape: type[T], version: int, not_ours: Text) -> T:
    """Fields and codes from later releases are accepted. `not_ours` takes the `path` of some other JSON file."""
    document = read_json(path, limit_mb=LIMIT_MB)
    if not isinstance(document.data, dict) or not isinstance(document.data.get("schema_version"), int):
        raise UsageError(not_ours(path=path))
    return validate(document, shape, version=version, open_codes=True)
