"""Some unknown fields of a run.json are slips: misspelt, or standing where nothing reads them.

Any other unknown field is a rig's own. A slip is told by its name and its shape together.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from fluency.messages import Message, Text
from fluency.sources import run_schema as schema
from fluency.sources.pictures import is_shot
from fluency.userfiles.document import Document, Location
from fluency.userfiles.json_file import repeated_keys
from fluency.userfiles.validating import nearest

REPEATED_KEY = Text("stands twice, and only the last counts", "重复出现，只有最后一处生效")
MISSPELT = Text(
    "is no known field, and was not read; the nearest is {guess}", "不是已知字段，未读取；最接近的是 {guess}"
)
NAMES_A_PICTURE = Text(
    "names a picture, but is no known field; list it under shots", "指向图片，但不是已知字段；请写在 shots 中"
)
ASTRAY = Text(
    "was not read, so its turn is not wholly evaluated; it belongs in {home}",
    "未读取，所在轮次因此未能完整评估；它应写在 {home}",
)
MORE_PLACES = Text("{remark} Other places like it: {count}.", "{remark}另有 {count} 处相同。")

SHOTS, EXPECT, EVIDENCE = "turns[].shots", "turns[].expect", "turns[].shots[].evidence"
DECIDING_EVIDENCE = ("fault", "dialogs", "mask")
# A turn with one of these should have a picture, so a turn with a misspelling of one should too.
CALL_FOR_A_PICTURE = {"shots", "card", "expect", "page_valid", "excluded"}
OTHER_WORDS_FOR_SHOTS = {"screenshot", "screenshots", "image", "images", "picture", "pictures", "截图"}
OTHER_WORDS_FOR_PAGE = {"path", "route", "url"}
OTHER_WORDS_FOR_EVIDENCE = {"faults": "fault", "dialog": "dialogs", "masks": "mask"}
REMARKS_SHOWN = 10


class Slip(NamedTuple):
    location: Location
    problem: Message
    decides: bool = False
    """What was meant could fail the turn, so the turn cannot pass."""


def slips_in(part: schema.Part, location: Location) -> Iterator[Slip]:
    """Yield the slips in a case's own fields, or in a turn and all that it holds."""
    for name, value in (part.model_extra or {}).items():
        if value and (slip := _slip(part, name, value, (*location, name))):
            yield slip
    if isinstance(part, schema.Turn):
        for name, inner in ("card", part.card), ("expect", part.expect):
            yield from slips_in(inner, (*location, name)) if inner else ()
        for index, shot in enumerate(part.shots or ()):
            yield from slips_in(shot, (*location, "shots", index))
    elif isinstance(part, schema.Shot) and part.evidence:
        for written, key in OTHER_WORDS_FOR_EVIDENCE.items():
            if part.evidence.get(written) and not part.evidence.get(key):
                yield Slip((*location, "evidence", written), ASTRAY(home=f"{EVIDENCE}.{key}"), decides=True)


def slip_warnings(document: Document, slips: Iterable[Slip]) -> Iterator[Message]:
    """Yield one for each kind of slip, at its first place."""
    places = defaultdict(list)
    for slip in (*slips, *(Slip(location, REPEATED_KEY()) for location in repeated_keys(document))):
        places[slip.location[-1], slip.problem].append(slip.location)
    for (_, problem), (first, *others) in list(places.items())[:REMARKS_SHOWN]:
        remark = document.remark(first, problem)
        yield MORE_PLACES(remark=remark, count=len(others)) if others else remark


def _slip(part: schema.Part, name: str, value: object, location: Location) -> Slip | None:
    if home := _home(part, name, value):
        return Slip(location, ASTRAY(home=home), decides=True)
    if isinstance(part, schema.Case):
        return None
    guess = _meant(type(part), name)
    lacks_shots = isinstance(part, schema.Turn) and not part.shots
    # `shot` beside `shots` lists more of them. A rig's own `image` beside them is no slip.
    if guess and (not getattr(part, guess) or (nearest(name, ["shots"]) and _names_a_shot(value))):
        owes_one = lacks_shots and guess in CALL_FOR_A_PICTURE and not getattr(part, "knowledge_only", False)
        return Slip(location, MISSPELT(guess=guess), decides=guess == "shots" or owes_one)
    return Slip(location, NAMES_A_PICTURE(), decides=True) if lacks_shots and _names_a_shot(value) else None


@cache
def _meant(part: type[schema.Part], name: str) -> str | None:
    if part is schema.Turn and name.lower() in OTHER_WORDS_FOR_SHOTS:
        return "shots"
    return nearest(name.strip(), part.model_fields)


def _home(part: schema.Part, name: str, value: object) -> str | None:
    """Say where a field belongs that would decide a turn."""
    inner = value if isinstance(value, Mapping) else {}
    if isinstance(part, schema.Expect):
        meant = "page" if name in OTHER_WORDS_FOR_PAGE else _meant(schema.Expect, name)
        return f"{EXPECT}.{meant}" if meant and not getattr(part, meant) else None
    if isinstance(part, schema.Case) and name == "shots" and _names_a_shot(value):
        return SHOTS
    if name in ("expect_page", "expect_text"):
        return f"{EXPECT}.{name.removeprefix('expect_')}"
    if any(map(inner.get, schema.Expect.model_fields)) and nearest(name, ["expect"]):
        return EXPECT
    if name in DECIDING_EVIDENCE:
        return f"{EVIDENCE}.{name}"
    return EVIDENCE if any(map(inner.get, DECIDING_EVIDENCE)) and nearest(name, ["evidence"]) else None


def _names_a_shot(value: object) -> bool:
    if isinstance(value, dict | list):
        return any(map(_names_a_shot, value.values() if isinstance(value, dict) else value))
    return isinstance(value, str) and is_shot(value) and "://" not in value
