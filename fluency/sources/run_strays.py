"""Fields of a run.json that would decide a turn, but stand where nothing reads them.

Any other unknown field is a rig's own. These are told by their name and their shape together.
"""

from collections.abc import Iterator, Mapping

from fluency.sources import run_schema as schema
from fluency.sources.pictures import is_shot
from fluency.userfiles.document import Location
from fluency.userfiles.validating import nearest

Stray = tuple[Location, str]
"""Where the field stands, and where it belongs."""

SHOTS, EXPECT, EVIDENCE = "turns[].shots", "turns[].expect", "turns[].shots[].evidence"
DECIDING_EVIDENCE = ("fault", "dialogs", "mask")
OTHER_WORDS_FOR_PAGE = ("path", "route", "url")


def in_case(case: schema.Case, location: Location) -> Iterator[Stray]:
    """Not those in its turns."""
    yield from _misplaced(case, location)
    if names_a_shot((case.model_extra or {}).get("shots")):
        yield (*location, "shots"), SHOTS


def in_turn(turn: schema.Turn, location: Location) -> Iterator[Stray]:
    yield from _misplaced(turn, location)
    if turn.expect:
        for name, value in (turn.expect.model_extra or {}).items():
            meant = "page" if name in OTHER_WORDS_FOR_PAGE else nearest(name, schema.Expect.model_fields)
            if value and meant and not getattr(turn.expect, meant):
                yield (*location, "expect", name), f"{EXPECT}.{meant}"
    for index, shot in enumerate(turn.shots or ()):
        yield from _misplaced(shot, (*location, "shots", index))
        evidence = shot.evidence or {}
        for key in DECIDING_EVIDENCE:
            # The singular for a plural, or the other way round.
            slip = key.removesuffix("s") if key.endswith("s") else f"{key}s"
            if evidence.get(slip) and not evidence.get(key):
                yield (*location, "shots", index, "evidence", slip), f"{EVIDENCE}.{key}"


def names_a_shot(value: object) -> bool:
    if isinstance(value, dict | list):
        return any(map(names_a_shot, value.values() if isinstance(value, dict) else value))
    return isinstance(value, str) and is_shot(value) and "://" not in value


def _misplaced(part: schema.Part, location: Location) -> Iterator[Stray]:
    for name, value in (part.model_extra or {}).items():
        if value and (home := _home(name, value)):
            yield (*location, name), home


def _home(name: str, value: object) -> str | None:
    inner = value if isinstance(value, Mapping) else {}
    if name in ("expect_page", "expect_text"):
        return f"{EXPECT}.{name.removeprefix('expect_')}"
    if any(map(inner.get, schema.Expect.model_fields)) and nearest(name, ["expect"]):
        return EXPECT
    if name in DECIDING_EVIDENCE:
        return f"{EVIDENCE}.{name}"
    if any(map(inner.get, DECIDING_EVIDENCE)) and nearest(name, ["evidence"]):
        return EVIDENCE
    return None
