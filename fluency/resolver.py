"""This ranks a page's findings, to say whether it is fluent and whether it is the right page."""

from collections.abc import Iterable
from dataclasses import replace

from fluency.values.causes import Finding, Outcome, Witness
from fluency.values.verdict import Verdict

# A row outranks every row below it.
RANKS: tuple[tuple[Witness, Outcome], ...] = (
    ("run", "unjudged"),  # The run blames WeChat or the test rig, so the page is not to blame.
    ("driver", "fault"),  # The driver saw what no picture can disprove, such as a crash or a clear mask.
    ("person", "fault"),  # A person may have seen a fault that left no picture,
    ("file", "unjudged"),  # but where the picture cannot be read,
    ("person", "good"),  # nobody passes it unseen.
    ("timeline", "fault"),  # A recording's timeline has weighed all its frames, and the rows below know only the last.
    ("timeline", "unjudged"),
    ("timeline", "good"),
    ("pixels", "fault"),  # The histogram shows that nothing is drawn.
    ("route", "fault"),  # The turn landed at the wrong address, which says more than the words there.
    ("model", "fault"),  # The models judge the picture and its words.
    ("words", "fault"),  # A fixed rule finds broken data, such as NaN.
    ("expect", "fault"),  # Expected words are missing, which any fault above would explain.
    ("expect", "unjudged"),
    ("model", "unjudged"),
    ("model", "good"),
)


def resolve(findings: Iterable[Finding]) -> Verdict:
    """The order of the findings does not matter. At least one must say whether the page is fluent."""
    every = sorted(findings, key=_strength)
    fluency, overruled = _decide(each for each in every if each.question == "fluency")
    if fluency is None:
        raise ValueError("No finding says whether the page is fluent.")
    page = None if fluency.witness == "run" else resolve_page(every)
    return Verdict(fluency, page, overruled, findings=tuple(reversed(every)))


def resolve_page(findings: Iterable[Finding]) -> Finding | None:
    """Return the finding that says whether this is the right page, or None if nothing speaks of that."""
    on_page = [each for each in sorted(findings, key=_strength) if each.question == "page"]
    # A person clears only the cause that they answered on, so any other fault of the page still stands.
    cleared = {code for each in on_page if each.outcome == "good" for code in each.cause.only_over}
    others = [each for each in on_page if not each.cause.only_over and each.cause.code not in cleared]
    return _decide(others)[0] or _decide(on_page)[0]


def _decide(weakest_first: Iterable[Finding]) -> tuple[Finding | None, Finding | None]:
    """Return the finding that stands, and the one that it replaced."""
    standing, replaced = None, None
    for finding in weakest_first:
        cause = finding.cause
        if cause.only_over and not (standing and {standing.effect, standing.cause.code} & {*cause.only_over}):
            continue
        if standing and standing.effect in cause.defers_to:
            standing = replace(standing, doubtful=False, person=finding.person or standing.person)
        else:
            standing, replaced = finding, standing
    return standing, replaced


def _strength(finding: Finding) -> tuple[int, float, str]:
    """Within a row the surer finding is the stronger, and the code breaks a tie."""
    rank = finding.witness, finding.outcome
    if finding.question and rank not in RANKS:
        raise ValueError(f"{finding.cause.code} has the witness and outcome {rank}, which RANKS lacks.")
    row = RANKS.index(rank) if finding.question else len(RANKS)
    return -row, finding.confidence, finding.cause.code
