"""What a person's judgement of text validity or page validity is tied to."""

import hashlib
import json

from fluency.values.items import CheckItem

Key = tuple[str, str]


def key_of(item: CheckItem) -> Key:
    """The item and what was judged in it, so that an answer never outlives its reply or its screenshot."""
    content = [item.query, item.reply, item.sha256 if item.indicator == "page" else None]
    return item.id, hashlib.sha256(json.dumps(content).encode()).hexdigest()
