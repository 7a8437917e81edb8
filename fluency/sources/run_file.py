"""run.json, our own format."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cache, reduce
from itertools import islice
from operator import getitem
from pathlib import Path

from fluency.errors import UsageError
from fluency.messages import Message, Text, common
from fluency.sources import run_schema as schema
from fluency.sources import run_strays, storage
from fluency.sources.run_strays import Stray, names_a_shot
from fluency.sources.survey import Execution, Survey, inside, unread_shot
from fluency.userfiles.cases_file import refuse_cases_file
from fluency.userfiles.document import Document, Location
from fluency.userfiles.json_file import parse_json, repeated_keys
from fluency.userfiles.validating import nearest, validate
from fluency.values.names import time_in
from fluency.values.redaction import redacted
from fluency.values.run import (
    RUN_FILE,
    SCHEMA_VERSION,
    Call,
    Card,
    Case,
    Conversation,
    Exclusion,
    Expect,
    Judgement,
    Shot,
    Turn,
)

NOT_A_RUN = Text(
    "{error} It was passed over, and any pictures beside it are judged as plain screenshots.",
    "{error}已跳过该文件，同目录的图片按普通截图检测。",
)
OUTSIDE = Text(
    'must be a relative path inside the run\'s folder, not "{value}"',
    "须为运行目录内的相对路径，不能是“{value}”",
)
UNKNOWN_EXCLUSION = Text(
    '{path}: "{value}" is not a known value of excluded, and counts as "system".',
    "{path}：excluded 的值“{value}”未知，按“system”处理。",
)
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
NOT_AN_EXPECT = Text("was not read, since it is no object with page or text", "不是含有 page 或 text 的对象，未读取")
MORE_PLACES = Text("{remark} Other places like it: {count}.", "{remark}另有 {count} 处相同。")

# Capture writes up to some 30 kB a turn, and a plan may hold thousands of turns.
LIMIT_MB = 256
# A turn with one of these should have a picture, so a turn with a misspelling of one should too.
CALL_FOR_A_PICTURE = {"shots", "card", "expect", "page_valid", "excluded"}
OTHER_WORDS_FOR_SHOTS = {"screenshot", "screenshots", "image", "images", "picture", "pictures", "截图"}
REMARKS_SHOWN = 10


def read_run_file(survey: Survey, path: Path, *, asked_for: bool) -> bool:
    """A file that was only come across may be another tool's, and then it is passed over with a warning."""
    document = None
    try:
        document = parse_json(path, storage.read_text(path, limit_mb=LIMIT_MB))
        refuse_cases_file(document)
        run = validate(document, schema.Run, version=SCHEMA_VERSION)
    except UsageError as error:
        if asked_for or (document and isinstance(document.data, dict) and "cases" in document.data):
            raise
        survey.warnings.append(NOT_A_RUN(error=error.message))
        if path.name == RUN_FILE and not (document and _is_another_tools(document)):
            survey.record_unread(path)
        return False
    survey.take(path)
    reader = _Reader(survey, path, document)
    # A run under another name shares its folder with others.
    batch = survey.batch_in("run.json", path.parent if path.name == RUN_FILE else path, _started(run, path))
    ids: set[str] = set()
    for index, case in enumerate(run.cases):
        if case.id in ids:
            raise document.error(("cases", index, "id"), common.REPEATED())
        ids.add(case.id)
        survey.executions.append(Execution(reader.case(case, ("cases", index)), batch))
    for location in repeated_keys(document):
        reader.remark(location, REPEATED_KEY())
    survey.warnings += reader.warnings()
    survey.facts[batch] = run.model_dump(include={"app_id", "app_version", "task_id", "task_name"}, exclude_none=True)
    return True


def _is_another_tools(document: Document) -> bool:
    return not isinstance(document.data, dict) or not any(nearest(key, ["cases"]) for key in document.data)


def _started(run: schema.Run, path: Path) -> float:
    try:
        return datetime.fromisoformat(run.created_at or "").timestamp()
    except (ValueError, OverflowError, OSError):
        # Copying a folder changes its files' times, but not its name.
        return time_in(path.parent.name) or storage.modified(path)


@cache
def _meant(name: str, part: type[schema.Part]) -> str | None:
    """The field that an unknown one is probably a misspelling of."""
    if part is schema.Turn and name.lower() in OTHER_WORDS_FOR_SHOTS:
        return "shots"
    return nearest(name.strip(), part.model_fields)


def _lists_more_shots(name: str, value: object) -> bool:
    """As `shot` beside `shots` does. A rig's own `image` beside them is no slip."""
    return nearest(name, ["shots"]) is not None and names_a_shot(value)


def _expect(expect: schema.Expect | None) -> Expect | None:
    if expect is None:
        return None
    page, words = (expect.page or "").strip(), tuple(filter(None, map(str.strip, expect.text or ())))
    return Expect(page or None, words) if page or words else None


def _call(call: schema.Call) -> Call:
    return Call(call.api or "?", call.duration_ms, *redacted((call.arguments, call.result, call.error)))


def _conversation(talk: schema.Conversation | None) -> Conversation | None:
    if talk is None:
        return None
    messages = redacted(tuple(talk.messages or ()))
    return Conversation(messages, talk.model, talk.tokens, talk.duration_ms, talk.fault, redacted(talk.error))


def _judgement(answer: schema.Judgement | None) -> Judgement | None:
    return Judgement(answer.valid, answer.reason, answer.by) if answer else None


@dataclass(frozen=True)
class _Reader:
    survey: Survey
    path: Path
    document: Document
    first_places: dict[tuple[str | int, Message], Location] = field(default_factory=dict)
    places: Counter[tuple[str | int, Message]] = field(default_factory=Counter)
    astray: set[Location] = field(default_factory=set)

    def case(self, case: schema.Case, location: Location) -> Case:
        turns = [self.turn(turn, (*location, "turns", at)) for at, turn in enumerate(case.turns)]
        if unread := self.unread(run_strays.in_case(case, location)):
            turns = [replace(turn, shots=turn.shots + unread) for turn in turns or [Turn()]]
        return Case(case.id, tuple(turns), tuple(case.tags or ()))

    def turn(self, turn: schema.Turn, location: Location) -> Turn:
        unread = self.unread(run_strays.in_turn(turn, location))
        shots = tuple(self.shot(shot, (*location, "shots", at)) for at, shot in enumerate(turn.shots or ()))
        misspelt = self.misspelt(turn, location)
        for name in ("card", "expect"):
            if part := getattr(turn, name):
                self.misspelt(part, (*location, name))
        if turn.expect is None and reduce(getitem, location, self.document.data).get("expect"):
            self.remark((*location, "expect"), NOT_AN_EXPECT())
        has_no_card = turn.card is None and "card" in turn.model_fields_set
        if "shots" in misspelt or (misspelt & CALL_FOR_A_PICTURE and not shots and not turn.knowledge_only):
            shots += () if has_no_card else (Shot(""),)
        return Turn(
            query=turn.query,
            reply=turn.reply,
            knowledge_only=bool(turn.knowledge_only),
            calls=tuple(map(_call, turn.calls or ())),
            conversation=_conversation(turn.conversation),
            card=Card(redacted(turn.card.path), turn.card.title) if turn.card else None,
            no_card=has_no_card,
            shots=shots + unread,
            expect=_expect(turn.expect),
            excluded=self.exclusion(turn.excluded),
            text_valid=_judgement(turn.text_valid),
            page_valid=_judgement(turn.page_valid),
        )

    def shot(self, shot: schema.Shot, location: Location) -> Shot:
        self.misspelt(shot, location)
        evidence = dict(shot.evidence or {})
        trace = evidence.pop("trace", None)
        return Shot(
            file=self.file(shot.file, (*location, "file")) if shot.file else "",
            device=shot.device,
            trial=shot.trial or 1,
            step=shot.step,
            page=redacted(shot.page),
            evidence=redacted(evidence),
            excluded=self.exclusion(shot.excluded),
            trace=self.file(trace, (*location, "evidence", "trace")) if trace and isinstance(trace, str) else None,
        )

    def unread(self, strays: Iterable[Stray]) -> tuple[Shot, ...]:
        """One shot that is not evaluated, so that what was not read cannot pass."""
        homes = dict(strays)
        for location, home in homes.items():
            self.remark(location, ASTRAY(home=home))
        self.astray.update(homes)
        return (unread_shot(", ".join(str(location[-1]) for location in homes)),) if homes else ()

    def misspelt(self, part: schema.Part, location: Location) -> set[str]:
        """The fields that seem to be there under a wrong name. Any other unknown field is accepted in silence."""
        found = set()
        lacks_shots = isinstance(part, schema.Turn) and not part.shots
        for name, value in (part.model_extra or {}).items():
            if (*location, name) in self.astray:
                continue
            guess = _meant(name, type(part))
            if guess and value not in (None, [], "") and (not getattr(part, guess) or _lists_more_shots(name, value)):
                self.remark((*location, name), MISSPELT(guess=guess))
                found.add(guess)
            elif lacks_shots and names_a_shot(value):
                self.remark((*location, name), NAMES_A_PICTURE())
                found.add("shots")
        return found

    def remark(self, location: Location, problem: Message) -> None:
        self.first_places.setdefault((location[-1], problem), location)
        self.places[location[-1], problem] += 1

    def warnings(self) -> Iterator[Message]:
        """One for each kind of slip, at its first place."""
        for kind, location in islice(self.first_places.items(), REMARKS_SHOWN):
            remark, others = self.document.remark(location, kind[1]), self.places[kind] - 1
            yield MORE_PLACES(remark=remark, count=others) if others else remark

    def file(self, written: str, location: Location) -> str:
        folder = self.path.parent
        file = inside(folder, written.strip())
        # A link inside the folder may lead out of it too.
        if file is None or not Path(os.path.realpath(file)).is_relative_to(os.path.realpath(folder)):
            raise self.document.error(location, OUTSIDE(value=written))
        self.survey.take(file)
        return self.survey.relative(file)

    def exclusion(self, written: str | None) -> Exclusion | None:
        code = (written or "").strip().lower()
        if code not in ("", "platform", "system"):
            self.survey.warnings.append(UNKNOWN_EXCLUSION(path=self.path, value=written))
        return None if not code else "platform" if code == "platform" else "system"
