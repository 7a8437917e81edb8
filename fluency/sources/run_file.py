"""One run.json becomes its cases."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from fluency.errors import UsageError
from fluency.files import NOT_UTF8
from fluency.messages import Text, common
from fluency.sources import run_schema as schema
from fluency.sources.claims import NO_TURNS, Claim, Execution, NoPage, Unread, unjudged
from fluency.sources.listing import Listing
from fluency.sources.run_migration import migrate
from fluency.sources.run_slips import Slip, slip_warnings, slips_in
from fluency.sources.unpack import on_disk
from fluency.userfiles.cases_file import refuse_cases_file
from fluency.userfiles.document import Document, Location
from fluency.userfiles.json_file import parse_json
from fluency.userfiles.validating import nearest, validate
from fluency.values.answers import Answer, judgement
from fluency.values.names import time_in
from fluency.values.redaction import redacted
from fluency.values.run import RUN_FILE, SCHEMA_VERSION, Call, Card, Case, Conversation, Exclusion, Expect, Shot, Turn

NOT_A_RUN = Text(
    "{error} It was passed over, and any pictures beside it are judged as plain screenshots.",
    "{error}已跳过该文件，同目录的图片按普通截图检测。",
)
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
        slips = [Slip(location, OTHER_FORM()) for location in migrate(document.data)]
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
    reader, started = _Reader(listing, document, slips), _started(run, file)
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
    yield from slip_warnings(document, slips)


def _text(listing: Listing, file: Path) -> str:
    try:
        return listing.read(file, limit_mb=LIMIT_MB).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise UsageError(NOT_UTF8(path=file)) from None


def _was_asked_for(listing: Listing, file: Path) -> bool:
    tops = {listing.archives.get(path, path) for path in listing.named}
    return listing.named == {file} or (file.name == RUN_FILE and not tops.isdisjoint((file, file.parent)))


def _started(run: schema.Run, file: Path) -> float:
    """This orders trials. Which run is the latest is told by the folders' names."""
    try:
        return datetime.fromisoformat(run.created_at or "").timestamp()
    except (ValueError, OverflowError, OSError):
        return time_in(file.parent.name) or on_disk(file).stat().st_mtime


@dataclass(frozen=True)
class _Reader:
    listing: Listing
    document: Document
    slips: list[Slip]

    def case(self, case: schema.Case, location: Location) -> Case:
        turns = [self.turn(turn, (*location, "turns", at)) for at, turn in enumerate(case.turns)]
        if unread := self.unread(case, location):
            turns = [replace(turn, shots=turn.shots + unread) for turn in turns or [Turn()]]
        return Case(case.id, tuple(turns), tuple(case.tags or ()))

    def unread(self, part: schema.Part, location: Location) -> tuple[Shot, ...]:
        """Note the part's slips. If any would decide a turn, give a shot that keeps the turn from passing."""
        self.slips.extend(found := list(slips_in(part, location)))
        fields = [str(slip.location[-1]) for slip in found if slip.decides]
        return (unjudged("not-read", ", ".join(fields)),) if fields else ()

    def turn(self, turn: schema.Turn, location: Location) -> Turn:
        shots = tuple(self.shot(shot, (*location, "shots", at)) for at, shot in enumerate(turn.shots or ()))
        return Turn(
            query=turn.query,
            reply=turn.reply,
            knowledge_only=bool(turn.knowledge_only),
            calls=tuple(map(_call, turn.calls or ())),
            conversation=_conversation(turn.conversation) if turn.conversation else None,
            card=Card(turn.card.path, turn.card.title) if turn.card else None,
            no_card=turn.card is None and "card" in turn.model_fields_set,
            shots=shots + self.unread(turn, location),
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
        if name := self.listing.name_inside(self.document.path.parent, written.strip()):
            return name
        raise self.document.error(location, OUTSIDE(value=redacted(written)))

    def exclusion(self, written: str | None, location: Location) -> Exclusion | None:
        code = (written or "").strip().lower()
        if code not in ("", "platform", "system"):
            self.slips.append(Slip((*location, "excluded"), UNKNOWN_EXCLUSION(value=written)))
        return None if not code else "platform" if code == "platform" else "system"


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
