"""run.json, our own format."""

import os
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from fluency.errors import UsageError
from fluency.messages import Text, common
from fluency.sources import run_schema as schema
from fluency.sources.survey import Batch, Recording, Survey, inside
from fluency.userfiles.document import Document, Location
from fluency.userfiles.json_file import read_json
from fluency.userfiles.validating import validate
from fluency.values.run import SCHEMA_VERSION, Call, Card, Case, Exclusion, Judgement, Shot, Turn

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


def read_run_file(survey: Survey, path: Path, *, asked_for: bool) -> Batch | None:
    """A file that was only come across may be another tool's, and then it is passed over with a warning."""
    document = None
    try:
        document = read_json(path, limit_mb=16)
        run = validate(document, schema.Run, version=SCHEMA_VERSION)
    except UsageError as error:
        if asked_for or (document and isinstance(document.data, dict) and "cases" in document.data):
            raise
        survey.warnings.append(NOT_A_RUN(error=error.message))
        return None
    reader = _Reader(survey, path, document)
    batch = Batch("run.json", str(path), _started(run, path))
    ids: set[str] = set()
    for index, case in enumerate(run.cases):
        if case.id in ids:
            raise document.error(("cases", index, "id"), common.REPEATED())
        ids.add(case.id)
        turns = tuple(reader.turn(turn, ("cases", index, "turns", at)) for at, turn in enumerate(case.turns))
        survey.recordings.append(Recording(Case(case.id, turns), batch))
    survey.facts[batch] = run.model_dump(include={"app_id", "app_version", "task_id", "task_name"}, exclude_none=True)
    return batch


def _started(run: schema.Run, path: Path) -> float:
    try:
        return datetime.fromisoformat(run.created_at or "").timestamp()
    except (ValueError, OverflowError, OSError):
        return path.stat().st_mtime


def _judgement(answer: schema.Judgement | None) -> Judgement | None:
    return Judgement(answer.valid, answer.reason, answer.by) if answer else None


@dataclass(frozen=True)
class _Reader:
    survey: Survey
    path: Path
    document: Document

    def turn(self, turn: schema.Turn, location: Location) -> Turn:
        return Turn(
            query=turn.query,
            reply=turn.reply,
            knowledge_only=bool(turn.knowledge_only),
            calls=tuple(Call(call.api or "?", call.duration_ms) for call in turn.calls or ()),
            card=Card(turn.card.path) if turn.card else None,
            no_card=turn.card is None and "card" in turn.model_fields_set,
            shots=tuple(self.shot(shot, (*location, "shots", at)) for at, shot in enumerate(turn.shots or ())),
            excluded=self.exclusion(turn.excluded),
            text_valid=_judgement(turn.text_valid),
            page_valid=_judgement(turn.page_valid),
        )

    def shot(self, shot: schema.Shot, location: Location) -> Shot:
        evidence = dict(shot.evidence or {})
        trace = evidence.pop("trace", None)
        return Shot(
            file=self.file(shot.file, (*location, "file")) if shot.file else "",
            device=shot.device,
            trial=shot.trial or 1,
            step=shot.step,
            page=shot.page,
            evidence=evidence,
            excluded=self.exclusion(shot.excluded),
            trace=self.file(trace, (*location, "evidence", "trace")) if trace and isinstance(trace, str) else None,
        )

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
