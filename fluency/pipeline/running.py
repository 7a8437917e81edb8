"""A project's source to its report: `fluency run`, and `fluency.run`."""

import atexit
import shutil
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from fluency.capture.plan import PLAN_FILE, Plan, PlanJudgement
from fluency.capture.recorder import Recorder
from fluency.errors import UsageError
from fluency.messages import Lang, Message, Text, joined, worded
from fluency.messages.shell import shell_word
from fluency.pipeline.api import StrPath, flags_of, optional_path, sets_folder
from fluency.pipeline.assessing import Assessor, Flags
from fluency.pipeline.loading import select_run
from fluency.pipeline.scorecard import NOTE_MODEL_JUDGED
from fluency.pipeline.simulating import Simulation
from fluency.pipeline.verdicts import Progress
from fluency.project import Project
from fluency.report.writing import refuse_foreign_files, write_report
from fluency.running.features import proposal_text
from fluency.running.saving import free_place, load_plan, save_plan, write_sealed
from fluency.settings import FILE_NAME, find_settings, load_settings
from fluency.userfiles.cases_file import read_cases_file
from fluency.values.items import MetricKey
from fluency.values.report import Report
from fluency.values.run import RUN_FILE

NEEDS_AGENT = Text(
    "--cases needs a model: set base_url and model under [agent] in fluency.toml. "
    "Or get a workbook to fill in by hand: fluency init {project} --cases {cases}",
    "--cases 需要模型：请在 fluency.toml 的 [agent] 中设置 base_url 和 model。"
    "也可以生成表格手工填写：fluency init {project} --cases {cases}",
)
EDITED_AND_UNUSED = Text(
    "{edited} was edited, so it is kept, and this run's plan is {saved}. To run yours, add: --plan {argument}",
    "{edited} 已被编辑，未改动；本次的计划保存为 {saved}。要使用你的计划，请加上：--plan {argument}",
)
RECORDED_BESIDE = Text(
    "{edited} was edited, so it is kept. The recorded answers are in {saved}.",
    "{edited} 已被编辑，未改动；录制的响应保存在 {saved} 中。",
)
APIS_WITHOUT_CARD = Text(
    "These APIs have no card, so they got no case. A turn that ends with one fails page validity: {names}.",
    "以下原子接口没有账号卡片，因此没有生成用例；以它们结束的轮次，页面有效性不通过：{names}。",
)
UNTRUSTED_SETTINGS = Text(
    "{file} names a model's host or a browser. Read it, and if you trust it, add: --config {argument}",
    "{file} 指定了模型地址或浏览器。请先阅读，确认可信后加上：--config {argument}",
)
PROPOSED = Text("{path} proposes some for you to confirm.", "{path} 中有待你确认的建议。")

PROPOSAL_FILE = "coverage.toml"


def run(
    project: StrPath,
    *,
    plan: StrPath | None = None,
    cases: StrPath | None = None,
    out: StrPath | None = None,
    record: bool = False,
    tags: str | Sequence[str] = (),
    first_review: bool = False,
    lang: Lang = "en",
    config: StrPath | None = None,
    min_score: float | None = None,
    baseline: StrPath | None = None,
    workers: int | None = None,
    sets: StrPath | None = None,
) -> Report:
    """Run a mini-program from its source and score it, as `fluency run` does. Raises `UsageError` as `check` does.

    `out` gets the run, its plan and the reports. Without it, the screenshots last until the program ends.
    """
    flags = flags_of(lang=lang, config=config, min_score=min_score, baseline=baseline, project=project, workers=workers)
    chosen = (tags,) if isinstance(tags, str) else tuple(tags)
    flags = replace(flags, first_review=first_review, sets=sets_folder(sets), tags=chosen)
    folder = optional_path(out)
    report = run_project(flags, folder, optional_path(plan), optional_path(cases), record)
    if folder:
        write_report(report, folder)
    return report


def run_project(
    flags: Flags,
    out: Path | None,
    plan_file: Path | None,
    cases_file: Path | None,
    record: bool,
    progress: Progress | None = None,
) -> Report:
    assessor = Assessor(replace(flags, config=find_settings(flags.config) or _own_settings(flags.project)))
    project, settings = assessor.project, assessor.settings
    assert project is not None
    plan, warnings = load_plan(plan_file) if plan_file else (None, [])
    cases = read_cases_file(cases_file)[0] if cases_file else None
    if cases_file and not settings.agent.base_url:
        raise UsageError(NEEDS_AGENT(project=shell_word(project.root), cases=shell_word(cases_file)))
    folder = out or _passing_folder()
    refuse_foreign_files(folder, flags.baseline)
    saved = free_place(folder / PLAN_FILE)
    if plan and plan_file and plan_file.resolve() != saved.resolve():
        plan = plan.model_copy(update={"source": str(plan_file.resolve())})
    judge_model = settings.judge.model or (plan.judge_model if plan else None)
    simulation = Simulation(project, folder, settings, plan, cases, flags.tags, record, flags.lang)
    try:
        recorder = simulation.capture(progress)
        has_replies = any(
            turn.reply is not None or turn.asks_agent for turns in recorder.turns.values() for turn in turns
        )
        report = assessor.score(select_run([folder / RUN_FILE]), progress, ask_delivery=has_replies)
        _keep_judgements(report, recorder)
    finally:
        if simulation.recorder and simulation.recorder.sightings and (replay := simulation.replay()):
            save_plan(replay.model_copy(update={"judge_model": judge_model}), saved, flags.lang)
    report = _crediting(report, judge_model)
    warnings += _about_the_plan(saved, plan_file, record)
    if not ((plan and plan.cases) or cases):
        warnings += _about_cardless_apis(project, recorder.plan)
    report = replace(report, warnings=(*worded(warnings, flags.lang), *report.warnings))
    return _with_proposal(report, project, out) if out and not settings.coverage.features else report


def _own_settings(project: Path | None) -> Path | None:
    """A project may be a stranger's, so its settings reach no host and start no program until the user names them."""
    if project is None or not (file := project / FILE_NAME).is_file():
        return None
    settings = load_settings(file)
    if settings.agent.base_url or settings.judge.base_url or settings.capture.browser:
        raise UsageError(UNTRUSTED_SETTINGS(file=file, argument=shell_word(file)))
    return file


def _passing_folder() -> Path:
    folder = tempfile.mkdtemp(prefix="fluency-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)


def _keep_judgements(report: Report, recorder: Recorder) -> None:
    """The saved plan carries them, so that its replay needs no judge."""
    for item in report.items:
        if not (item.judged_by and item.case in recorder.turns and item.turn and item.status in ("passed", "failed")):
            continue
        if item.indicator == "text" or item.indicator == "page":
            turns, basis = recorder.turns[item.case], recorder.basis(item.case, item.turn, item.indicator)
            said = PlanJudgement(valid=item.status == "passed", reason=item.reason, by=item.judged_by, basis=basis)
            turn = turns[item.turn - 1]
            turns[item.turn - 1] = turn.model_copy(update={"judged": {**turn.judged, item.indicator: said}})


def _crediting(report: Report, model: str | None) -> Report:
    """A replay has no judge, and would otherwise pass a model's judgements off as people's."""
    count = sum(item.judged_by == model for item in report.items) if model else 0
    if not (count and report.scorecard) or report.scorecard.judge_model:
        return report
    report = replace(report, scorecard=replace(report.scorecard, judge_model=model))
    return _with_note(report, "delivery", NOTE_MODEL_JUDGED(count=count, model=model))


def _about_the_plan(saved: Path, given: Path | None, record: bool) -> list[Message]:
    edited = saved.with_name(PLAN_FILE)
    if saved == edited:
        return []
    if given and given.resolve() == edited.resolve():
        return [RECORDED_BESIDE(edited=edited, saved=saved)] if record else []
    return [EDITED_AND_UNUSED(edited=edited, saved=saved, argument=shell_word(edited))]


def _about_cardless_apis(project: Project, plan: Plan) -> list[Message]:
    cases = {case.id for case in plan.cases}
    names = [api.name for api in project.apis if api.name not in cases]
    return [APIS_WITHOUT_CARD(names=joined(names))] if names else []


def _with_proposal(report: Report, project: Project, out: Path) -> Report:
    file = free_place(out / PROPOSAL_FILE)
    write_sealed(file, proposal_text(project, report.lang))
    return _with_note(report, "coverage", PROPOSED(path=file))


def _with_note(report: Report, key: MetricKey, note: Message) -> Report:
    metric = replace(report.metrics[key], notes=(*report.metrics[key].notes, note.text(report.lang)))
    return replace(report, metrics={**report.metrics, key: metric})
