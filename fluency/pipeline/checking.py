"""A run's screenshots to interaction items, wrong pages and their report."""

from fluency.gate.deciding import Policy
from fluency.metrics.delivery import deliveries
from fluency.metrics.interaction import interaction_items
from fluency.pipeline.people import judge_with_people
from fluency.pipeline.reporting import Findings, build_report, verdict_warnings
from fluency.pipeline.verdicts import Judging
from fluency.scoring import score_items
from fluency.values.report import Report
from fluency.values.run import Run


def check_run(run: Run, judging: Judging, policy: Policy) -> Report:
    turns, reviewed, on_answers = judge_with_people(run, judging)
    items = list(interaction_items(turns))
    found = Findings(
        items,
        {"interaction": score_items("interaction", items)},
        wrong_pages=[each.item for each in deliveries(turns, None, reviewed) if each.wrong_page],
        warnings=[*on_answers, *verdict_warnings(turns)],
    )
    return build_report(run, found, policy)
