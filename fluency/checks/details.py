"""A driver's own words, as an aside in one of our sentences."""

from fluency.messages import Text

ASIDE = Text(" ({text})", "（{text}）")
# This is enough for an error's first lines. The whole text stays in the item's evidence.
MAX_LENGTH = 300


def aside(*parts: str | None) -> str:
    """Return the parts in brackets, or nothing where all are empty."""
    text = ": ".join(filter(None, parts))
    return ASIDE(text=text[:MAX_LENGTH]) if text else ""
