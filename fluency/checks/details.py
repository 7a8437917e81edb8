"""A driver's own words, as an aside in one of our sentences."""

from fluency.messages import Text

ASIDE = Text(" ({text})", "（{text}）")
# Enough for an error's first lines. The whole text stays in the item's evidence.
MAX_LENGTH = 300


def aside(*parts: str | None) -> str:
    """Empty where there is nothing to say."""
    text = ": ".join(filter(None, parts))
    return ASIDE(text=text[:MAX_LENGTH]) if text else ""
