"""The one way to a verdict: an observation goes through `CHECKS`."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from fluency.checks.animation import animation
from fluency.checks.blocker_words import blocker_words
from fluency.checks.broken_data import broken_data
from fluency.checks.classifier import classifier
from fluency.checks.close_look import close_look
from fluency.checks.driver import driver
from fluency.checks.error_page import error_page
from fluency.checks.exclusion import exclusion
from fluency.checks.expected_text import expected_text
from fluency.checks.flatness import flatness
from fluency.checks.landing import landing
from fluency.checks.login_wall import login_wall
from fluency.checks.lone_toast import lone_toast
from fluency.checks.only_loading import only_loading
from fluency.checks.person import person, person_on_page
from fluency.checks.poster import poster
from fluency.checks.says_empty import says_empty
from fluency.checks.skip_button import skip_button
from fluency.checks.stack_trace import stack_trace
from fluency.checks.unreached import unreached
from fluency.values.causes import Ruling
from fluency.values.frames import UnfitError
from fluency.values.verdict import Verdict
from fluency.vision.observation import Observation

Check = Callable[[Observation, Verdict], Ruling | None]
"""Given the verdict so far, a check overrules it or has nothing to say."""

# From the weakest witness to the strongest: a later check overrules an earlier one.
# The first always rules. An item names a check by its function's name.
CHECKS: tuple[Check, ...] = (
    classifier,
    close_look,
    flatness,
    lone_toast,
    only_loading,
    says_empty,
    poster,
    blocker_words,
    skip_button,
    expected_text,
    broken_data,
    stack_trace,
    error_page,
    login_wall,
    animation,
    person,
    person_on_page,
    landing,
    driver,
    unreached,
    exclusion,
)


def judge(seen: Observation) -> Verdict:
    verdict = Verdict()
    for check in CHECKS:
        try:
            ruling = check(seen, verdict)
        except UnfitError as unfit:
            # The later checks still run: a crash is a fault even if it left no picture.
            ruling = unfit.ruling if not verdict.steps or verdict.label == "ok" else None
        if ruling:
            verdict = verdict.after(check.__name__.replace("_", "-"), ruling)
    return _with_facts(verdict, seen)


def _with_facts(verdict: Verdict, seen: Observation) -> Verdict:
    with suppress(UnfitError):
        verdict = replace(verdict, sha256=seen.sha256)
        measurements = {
            "brightness": seen.histogram.brightness,
            "ink": round(seen.histogram.ink, 5),
            "entropy": round(seen.histogram.entropy, 3),
            **{f"classifier_{name}": round(chance, 4) for name, chance in seen.classification.labels.items()},
        }
        verdict = replace(verdict, size=seen.whole.size, measurements=measurements, text=seen.lines_read)
    return verdict
