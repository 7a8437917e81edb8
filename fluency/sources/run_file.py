"""One run.json becomes its cases."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from fluency.errors import UsageError
from fluency.files import NOT_UTF8
from fluency.messages import Text, common
from fluency.sources import run_schema as schema
from fluency.sources.claims import Claim, Execution, NoPage, Unread, unjudged
from fluency.sources.listing import Listing
from fluency.sources.run_migration import migrate
from fluency.sources.run_slips import Slips
from fluency.sources.unpack import on_disk
from fluency.userfiles.cases_file import refuse_cases_file
from fluency.userfiles.document import Location
from fluency.userfiles.json_file import parse_json
from fluency.userfiles.validating import nearest, validate
from fluency.values.answers import Answer, judgement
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
    Shot,
    Turn,
)

NOT_A_RUN = Text(
    "{error} It was passed over, and any pictures beside it are judged as plain screenshots.",
    "{error}已跳过该文件，同目录的图片按普通截图检测。",
)
NO_TURNS = Text("It holds no turns, so its run may have died.", "其中没有任何一轮对话，该次运行可能已中断。")
OUTSIDE = Text(
    'must be a relative path inside the run\'s folder, not "{value}"',
    "须为运行目录内的相对路径，不能是“{value}”",
)
OTHER_FORM = Text("was not read, since it lacks the form that fluency gives it", "的格式与 fluency 的定义不符，未读取")
UNKNOWN_EXCLUSION = Text('"{value}" is not a known value, and counts as "system"', "的值“{value}”未知，按“system”处理")

# Capture writes up to some 30 kB a turn, and a plan may hold thousands of turns.
LIMIT_MB = 256


def read_run_file(listing: Listing, file: Path) -> Iterator[Claim]:
    """A mistake in the run that the user asked for is an error. A file that was only come across may be damaged."""
    document = None
    try:
        document = parse_json(file, _text(listing, file))
        refuse_cases_file(document)
        set_aside = list(migrate(document.data))
        run = validate(document, schema.Run, version=SCHEMA_VERSION)
    except UsageError as error:
        data = document.data if document else None
        if _was_asked_for(listing, file) or (isinstance(data, dict) and "cases" in data):
            raise
        if isinstance(data, dict | list) and data and not any(nearest(str(key), ["cases"]) for key in data):
            # It is another tool's.
            yield from (NOT_A_RUN(error=error.message), NoPage(file, "other"))
        else:
            yield Unread(file, error.message)
        return
    yield NoPage(file, "record")
    slips = Slips(document)
    for location in set_aside:
        slips.remark(location, OTHER_FORM())
    reader, started = _Reader(listing, file.parent, slips), _started(listing, run, file)
    facts = run.model_dump(include={"app_id", "app_version", "task_id", "task_name"}, exclude_none=True)
    ids: set[str] = set()
    for index, case in enumerate(run.cases):
        if case.id in ids:
            raise document.error(("cases", index, "id"), common.REPEATED())
        ids.add(case.id)
        # A run under another name shares its folder with others.
        folder = file.parent if file.name == RUN_FILE else file
        yield Execution(reader.case(case, ("cases", index)), folder, started, facts=facts)
    if not any(case.turns for case in run.cases) and not (len(listing.named) == 1 and _was_asked_for(listing, file)):
        yield Unread(file, NO_TURNS())
    yield from slips.warnings()


def _text(listing: Listing, file: Path) -> str:
    try:
        return listing.read(file, limit_mb=LIMIT_MB).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise UsageError(NOT_UTF8(path=file)) from None


def _was_asked_for(listing: Listing, file: Path) -> bool:
    tops = {listing.archives.get(path, path) for path in listing.named}
    return listing.named == {file} or (file.name == RUN_FILE and not tops.isdisjoint((file, file.parent)))


def _started(listing: Listing, run: schema.Run, file: Path) -> float:
    """This orders trials. Which run is the latest is told by the folders' names."""
    try:
        return datetime.fromisoformat(run.created_at or "").timestamp()
    except (ValueError, OverflowError, OSError):
        return time_in(file.parent.name) or on_disk(file).stat().st_mtime


@dataclass(frozen=True)
class _Reader:
    listing: Listing
    folder: Path
    slips: Slips

    def case(self, case: schema.Case, location: Location) -> Case:
        turns = [self.turn(turn, (*location, "turns", at)) for at, turn in enumerate(case.turns)]
        if unread := _unread(self.slips.astray_in_case(case, location)):
            turns = [replace(turn, shots=turn.shots + unread) for turn in turns or [Turn()]]
        return Case(case.id, tuple(turns), tuple(case.tags or ()))

    def turn(self, turn: schema.Turn, location: Location) -> Turn:
        unread = _unread(self.slips.astray_in_turn(turn, location))
        shots = tuple(self.shot(shot, (*location, "shots", at)) for at, shot in enumerate(turn.shots or ()))
        has_no_card = turn.card is None and "card" in turn.model_fields_set
        if self.slips.owes_a_shot(turn, location) and not has_no_card:
            shots += (Shot(""),)
        return Turn(
            query=turn.query,
            reply=turn.reply,
            knowledge_only=bool(turn.knowledge_only),
            calls=tuple(map(_call, turn.calls or ())),
            conversation=_conversation(turn.conversation) if turn.conversation else None,
            card=Card(turn.card.path, turn.card.title) if turn.card else None,
            no_card=has_no_card,
            shots=shots + unread,
            expect=_expect(turn.expect) if turn.expect else None,
            excluded=self.exclusion(turn.excluded, location),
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
            excluded=self.exclusion(shot.excluded, location),
            trace=self.file(trace, (*location, "evidence", "trace")) if trace and isinstance(trace, str) else None,
        )

    def file(self, written: str, location: Location) -> str:
        if name := self.listing.name_inside(self.folder, written.strip()):
            return name
        raise self.slips.document.error(location, OUTSIDE(value=redacted(written)))

    def exclusion(self, written: str | None, location: Location) -> Exclusion | None:
        code = (written or "").strip().lower()
        if code not in ("", "platform", "system"):
            self.slips.remark((*location, "excluded"), UNKNOWN_EXCLUSION(value=written))
        return None if not code else "platform" if code == "platform" else "system"


def _unread(fields: list[str]) -> tuple[Shot, ...]:
    return (unjudged("not-read", ", ".join(fields)),) if fields else ()


def _expect(expect: schema.Expect) -> Expect | None:
    page, words = (expect.page or "").strip(), tuple(filter(None, map(str.strip, expect.text or ())))
    return Expect(page or None, words) if page or words else None


def _call(call: schema.Call) -> Call:
    return Call(call.api or "?", call.duration_ms, call.arguments, call.result, call.error)


def _conversation(talk: schema.Conversation) -> Conversation:
    messages = tuple(talk.messages or ())
    return Conversation(messages, talk.model, talk.tokens, talk.duration_ms, talk.fault, talk.error)


def _judgement(answer: schema.Judgement | None) -> Answer | None:
    return judgement(answer.valid, answer.reason, answer.by) if answer else None
