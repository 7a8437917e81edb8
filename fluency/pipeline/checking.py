"""This goes once its last two callers use `Assessor`."""

from fluency.gate.deciding import Policy
from fluency.pipeline.assessing import Assessor, Flags
from fluency.pipeline.reporting import build_report
from fluency.pipeline.verdicts import Judging
from fluency.values.report import Report
from fluency.values.run import Run


def check_run(run: Run, judging: Judging, policy: Policy) -> Report:
    assessor = Assessor(Flags(workers=judging.workers))
    assessor.options, assessor.policy = judging.options, policy
    return build_report(run, assessor._judge(run, judging.progress)[0], policy)
