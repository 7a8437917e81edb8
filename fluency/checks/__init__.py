"""The one way to a verdict: an observation goes through `CHECKS`, and the resolver weighs what they find."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace

from fluency.checks.appearance import appearance
from fluency.checks.broken_data import broken_data
from fluency.checks.driver import driver
from fluency.checks.exclusion import exclusion
from fluency.checks.expected_text import expected_text
from fluency.checks.flatness import flatness
from fluency.checks.landing import landing
from fluency.checks.notice import notice
from fluency.checks.person import person
from fluency.checks.unreached import unreached
from fluency.checks.unshown import unshown
from fluency.resolver import resolve
from fluency.values.causes import Finding
from fluency.values.frames import UnfitError
from fluency.values.verdict import Verdict
from fluency.vision.observation import Observation

Check = Callable[[Observation], Iterable[Finding]]

# No check sees what another found, so their order does not matter.
CHECKS: tuple[Check, ...] = (
    appearance,
    broken_data,
    driver,
    exclusion,
    expected_text,
    flatness,
    landing,
    notice,
    person,
    unreached,
    unshown,
)


def judge(seen: Observation) -> Verdict:
    return with_facts(resolve(gather(seen)), seen)


def gather(seen: Observation, checks: Iterable[Check] = CHECKS) -> list[Finding]:
    """A picture that cannot be read is a finding too. Every check still runs: a crash is a fault without a picture."""
    findings: list[Finding] = []
    for check in checks:
        try:
            findings.extend(check(seen))
        except UnfitError as unfit:
            findings.append(unfit.finding)
    return list(dict.fromkeys(findings))


def with_facts(verdict: Verdict, seen: Observation) -> Verdict:
    """Add what a report shows of the picture, as far as it can be read."""
    with suppress(UnfitError):
        verdict = replace(verdict, sha256=seen.sha256)
        text = seen.text if seen.text or seen.options.depth == "thorough" else None
        verdict = replace(verdict, measurements=measurements(seen), size=seen.whole.size, text=text)
    return verdict


def measurements(seen: Observation) -> dict[str, float]:
    return {
        "brightness": seen.histogram.brightness,
        "ink": round(seen.histogram.ink, 5),
        "entropy": round(seen.histogram.entropy, 3),
        **{f"classifier_{label}": round(probability, 4) for label, probability in seen.classification.labels.items()},
    }
