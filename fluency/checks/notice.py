"""Whether the page's words say that it is an error page or a login wall."""

from collections.abc import Iterator
from dataclasses import replace

from fluency.checks.error_page import error_page, failure_notice
from fluency.checks.first_look import first_look
from fluency.checks.login_wall import login_wall
from fluency.checks.lone_toast import lone_toast
from fluency.checks.stack_trace import stack_trace
from fluency.values.causes import Finding
from fluency.vision.observation import Observation


def notice(seen: Observation) -> Iterator[Finding]:
    finding = None
    if seen.options.depth == "thorough":
        looks = first_look(seen)
        looks = lone_toast(seen, looks) or looks
        finding = login_wall(seen) or error_page(seen, looks) or stack_trace(seen, looks)
    if finding := finding or failure_notice(seen):
        yield replace(finding, witness="model")
