"""Some unknown fields of a run.json are slips: misspelt, or standing where nothing reads them.

Any other unknown field is a rig's own. A slip is told by its name and its shape together.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from itertools import islice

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
OTHER_WORDS_FOR_PAGE = ("path", "route", "url")
REMARKS_SHOWN = 10


@dataclass(frozen=True)
class Slips:
    """It gathers the slips of one document, for its warnings."""

    document: Document
    remarks: dict[Location, Message] = field(default_factory=dict)

    def remark(self, location: Location, problem: Message) -> None:
        self.remarks.setdefault(location, problem)

    def warnings(self) -> Iterator[Message]:
        """Yield one for each kind of slip, at its first place."""
        remarks = [*self.remarks.items(), *((location, REPEATED_KEY()) for location in repeated_keys(self.document))]
        counts = Counter((location[-1], problem) for location, problem in remarks)
        firsts = {(location[-1], problem): location for location, problem in reversed(remarks)}
        for kind, count in islice(counts.items(), REMARKS_SHOWN):
            remark = self.document.remark(firsts[kind], kind[1])
            yield MORE_PLACES(remark=remark, count=count - 1) if count > 1 else remark

    def astray_in_case(self, case: schema.Case, location: Location) -> list[str]:
        """Name the case's own fields that would decide its turns, and are not read."""
        has_shots = _names_a_shot((case.model_extra or {}).get("shots"))
        return self._astray([*_misplaced(case, location), *[((*location, "shots"), SHOTS)] * has_shots])

    def astray_in_turn(self, turn: schema.Turn, location: Location) -> list[str]:
        """Name the fields that would decide the turn, and are not read."""
        return self._astray(_strays(turn, location))

    def owes_a_shot(self, turn: schema.Turn, location: Location) -> bool:
        """Tell whether a misspelt field may hide a screenshot of the turn."""
        for place, part in (("card",), turn.card), (("expect",), turn.expect), *_shots(turn):
            if part:
                self._misspelt(part, (*location, *place))
        meant = self._misspelt(turn, location)
        return "shots" in meant or bool(meant & CALL_FOR_A_PICTURE and not turn.shots and not turn.knowledge_only)

    def _astray(self, strays: Iterable[tuple[Location, str]]) -> list[str]:
        homes = dict(strays)
        for location, home in homes.items():
            self.remark(location, ASTRAY(home=home))
        return [str(location[-1]) for location in homes]

    def _misspelt(self, part: schema.Part, location: Location) -> set[str]:
        """Give the fields that seem to be there under a wrong name."""
        found = set()
        for name, value in (part.model_extra or {}).items():
            if (*location, name) in self.remarks or value in (None, [], ""):
                continue
            guess = _meant(name, type(part))
            # `shot` beside `shots` lists more of them. A rig's own `image` beside them is no slip.
            if guess and (not getattr(part, guess) or (nearest(name, ["shots"]) and _names_a_shot(value))):
                self.remark((*location, name), MISSPELT(guess=guess))
                found.add(guess)
            elif isinstance(part, schema.Turn) and not part.shots and _names_a_shot(value):
                self.remark((*location, name), NAMES_A_PICTURE())
                found.add("shots")
        return found


@cache
def _meant(name: str, part: type[schema.Part]) -> str | None:
    if part is schema.Turn and name.lower() in OTHER_WORDS_FOR_SHOTS:
        return "shots"
    return nearest(name.strip(), part.model_fields)


def _shots(turn: schema.Turn) -> list[tuple[Location, schema.Shot]]:
    return [(("shots", index), shot) for index, shot in enumerate(turn.shots or ())]


def _strays(turn: schema.Turn, location: Location) -> Iterator[tuple[Location, str]]:
    """Yield where each stands, and where it belongs."""
    yield from _misplaced(turn, location)
    for name, value in ((turn.expect or schema.Expect()).model_extra or {}).items():
        meant = "page" if name in OTHER_WORDS_FOR_PAGE else nearest(name, schema.Expect.model_fields)
        if value and meant and not getattr(turn.expect, meant):
            yield (*location, "expect", name), f"{EXPECT}.{meant}"
    for place, shot in _shots(turn):
        yield from _misplaced(shot, (*location, *place))
        evidence = shot.evidence or {}
        for key in DECIDING_EVIDENCE:
            # The singular may stand for a plural, or the other way round.
            slip = key.removesuffix("s") if key.endswith("s") else f"{key}s"
            if evidence.get(slip) and not evidence.get(key):
                yield (*location, *place, "evidence", slip), f"{EVIDENCE}.{key}"


def _names_a_shot(value: object) -> bool:
    if isinstance(value, dict | list):
        return any(map(_names_a_shot, value.values() if isinstance(value, dict) else value))
    return isinstance(value, str) and is_shot(value) and "://" not in value


def _misplaced(part: schema.Part, location: Location) -> Iterator[tuple[Location, str]]:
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
