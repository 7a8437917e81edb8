"""The two tags that change what a case means to the gate."""

from collections.abc import Collection

MUST_PASS = "must-pass"
CHALLENGE = "challenge"


def is_must_pass(tags: Collection[str]) -> bool:
    return MUST_PASS in tags


def is_challenge(tags: Collection[str]) -> bool:
    """A case with both tags must pass."""
    return CHALLENGE in tags and MUST_PASS not in tags
