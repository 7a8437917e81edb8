"""Never twice: a turn of a run becomes a must-pass case of the team's plan."""

import json
import textwrap
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from fluency.capture.plan import PLAN_FILE, Plan, PlanCase, PlanTurn
from fluency.errors import UsageError
from fluency.files import read_text, write_atomic
from fluency.messages import Text
from fluency.running.generating import distinct
from fluency.running.saving import as_yaml, is_unedited, load_plan, plan_data
from fluency.values.redaction import redacted
from fluency.values.report import Report
from fluency.values.tiers import CHALLENGE, MUST_PASS

NO_SAVED_PLAN = Text(
    "{path} holds no plan that `fluency run` saved, so its turns cannot be taken again.",
    "{path} 中没有 fluency run 保存的计划，无法重放其中的轮次。",
)
HAS_NO_CASES = Text(
    "{path} has its cases generated, so it can keep none. Name another plan with `fluency add --plan`.",
    "{path} 的用例是自动生成的，无法加入。请用 fluency add --plan 指定其他计划。",
)
NO_SUCH_TURN = Text('{path} has no turn {turn} in a case "{case}".', "{path} 中没有用例“{case}”的第 {turn} 轮。")


class Kept(NamedTuple):
    plan: Path
    case: str
    added: bool
    """It is false where the plan had the case already."""


def failed_turns(report: Report) -> dict[str, int]:
    """Gives the first turn that failed in each case."""
    failed: dict[str, int] = {}
    for item in (*report.items, *report.wrong_pages):
        if item.status == "failed" and item.case and item.turn:
            failed[item.case] = min(item.turn, failed.get(item.case, item.turn))
    return failed


def can_keep(run_folder: Path) -> bool:
    return _saved_plan(run_folder) is not None


def keep_turn(run_folder: Path, case: str, turn: int, plan: Path | None = None) -> Kept:
    """By default the team's plan is the one that the run was given, or else plan.yaml in the project's folder."""
    if (file := _saved_plan(run_folder)) is None:
        raise UsageError(NO_SAVED_PLAN(path=run_folder))
    saved, _ = load_plan(file)
    found = next((each for each in saved.cases if each.id == case), None)
    if found is None or not 1 <= turn <= len(found.turns):
        raise UsageError(NO_SUCH_TURN(path=file, case=case, turn=turn))
    target = plan or Path(saved.source or Path(saved.project or "", PLAN_FILE)).resolve()
    team = load_plan(target)[0] if target.exists() else None
    if team and not team.cases:
        raise UsageError(HAS_NO_CASES(path=target))
    cases = team.cases if team else []
    turns = _needed(found.turns[:turn], has_replies=any(each.reply for case in cases for each in case.turns))
    if same := next((each for each in cases if MUST_PASS in each.tags and _same(each.turns, turns)), None):
        return Kept(target, same.id, added=False)
    name = distinct([*(each.id for each in cases), f"{case}-turn-{turn}"])[-1]
    tags = [MUST_PASS, *(tag for tag in found.tags if tag not in (MUST_PASS, CHALLENGE))]
    alone = saved.model_copy(update={"source": None, "cases": [PlanCase(id=name, tags=tags, turns=turns)]})
    write_atomic(target, _with_case(target, alone) if team else _spelt(target, plan_data(alone, target.parent)))
    return Kept(target, name, added=True)


def _saved_plan(run_folder: Path) -> Path | None:
    """Gives the plan of the latest run there. If the user has edited that one, it still names the run's cases."""
    files = [run_folder / PLAN_FILE, *sorted(run_folder.glob("plan-*.yaml"))]
    return next(filter(is_unedited, files), files[0] if files[0].is_file() else None)


def _needed(turns: list[PlanTurn], *, has_replies: bool) -> list[PlanTurn]:
    """Gives the last turn, after the earlier ones that made its state."""
    last = turns[-1]
    wrong = {indicator for indicator, judgement in last.judged.items() if not judgement.valid}
    if "text" in wrong or (last.conversation and last.conversation.fault):
        # The fault is in the model's answer, so a replay of that answer could never pass.
        return [*turns[:-1], PlanTurn(query=last.query, expect=last.expect)]
    changes: dict[str, Any] = {"guessed": False}
    if not (has_replies or wrong or not last.has_page):
        # One reply would make a plan of plain calls wait for a judge.
        turns = [turn for turn in turns if turn.has_page]
        changes |= {"reply": None, "judged": {}, "conversation": None}
    return [turn.model_copy(update=changes) for turn in turns]


def _same(ours: list[PlanTurn], theirs: list[PlanTurn]) -> bool:
    def steps(turns: list[PlanTurn]) -> Any:
        return redacted([turn.model_dump(include={"query", "call", "open", "expect"}) for turn in turns])

    return bool(steps(ours) == steps(theirs))


def _spelt(file: Path, data: object) -> str:
    return json.dumps(data, ensure_ascii=False, indent=2) + "\n" if file.suffix.lower() == ".json" else as_yaml(data)


def _with_case(file: Path, alone: Plan) -> str:
    """Gives the file's text with the plan's one case after the others. Its comments and layout stay."""
    (case,) = plan_data(alone, file.parent)["cases"]
    text = read_text(file)
    top: Any = yaml.compose(text, Loader=yaml.CSafeLoader)
    cases = next(value for key, value in top.value if key.value == "cases")
    if cases.flow_style:
        at = cases.value[-1].end_mark.index
        text = f"{text[:at]}, {json.dumps(case, ensure_ascii=False)}{text[at:]}"
    else:
        before, after = text[: cases.end_mark.index].rstrip(), text[cases.end_mark.index :]
        text = f"{before}\n{textwrap.indent(as_yaml([case]), ' ' * cases.start_mark.column)}{after}"
    return text.replace("\n", "\r\n") if b"\r\n" in file.read_bytes() else text
