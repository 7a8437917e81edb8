"""This brings a stored report of any release to today's shape. Nothing else knows of older reports."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from fluency.metrics.problems import find_problems
from fluency.report.listing import every_item
from fluency.values.items import CheckItem
from fluency.values.redaction import redacted
from fluency.values.report import Report

# The first release failed the screenshot for these. They are wrong pages, and the first two open no page at all.
NO_PAGE = ("no-card", "dead-card")
WRONG_PAGE = (*NO_PAGE, "missing-page", "http-error")


def migrated(report: Report) -> Report:
    """Each step leaves a report of today as it is."""
    return _with_problems(_with_devices(_with_wrong_pages(_without_secrets(report))))


def _without_secrets(report: Report) -> Report:
    """Earlier releases stored addresses with their tokens. Ids and names stay, since runs are matched on them."""

    def clean(item: CheckItem) -> CheckItem:
        fields = ("page", "card_page", "reason", "advice", "evidence")
        return replace(item, **{name: redacted(getattr(item, name)) for name in fields})

    items, wrong_pages = tuple(map(clean, report.items)), tuple(map(clean, report.wrong_pages))
    return replace(report, items=items, wrong_pages=wrong_pages, warnings=redacted(report.warnings))


def _with_wrong_pages(report: Report) -> Report:
    """The first release had no list of wrong pages. Only its reports have failures and no problems."""
    if report.problems or report.wrong_pages:
        return report
    wrong: dict[str, CheckItem] = {}
    for item in report.items:
        if item.status == "failed" and item.cause in WRONG_PAGE and item.indicator in ("fluency", "page"):
            id = item.id if item.indicator == "page" else f"page:{item.case}:{item.turn}"
            devices = wrong[id].wrong_on if id in wrong else ()
            wrong[id] = replace(
                item,
                id=id,
                metric="delivery",
                indicator="page",
                verdict=None,
                wrong_on=tuple(dict.fromkeys((*devices, item.device))),
            )
    items = tuple(item for item in report.items if item.indicator != "fluency" or item.cause not in NO_PAGE)
    return replace(report, items=items, wrong_pages=tuple(wrong.values()))


def _with_devices(report: Report) -> Report:
    """The second release named one device of a wrong page. The others are those that showed the same."""
    shots = defaultdict(list)
    for item in report.items:
        if item.indicator == "fluency":
            shots[item.case, item.turn].append(item)
    pages = {
        page.id: replace(page, wrong_on=page.wrong_on or _devices(page, shots[page.case, page.turn]))
        for page in report.wrong_pages
    }
    items = tuple(
        replace(item, wrong_on=pages[item.id].wrong_on) if item.id in pages else item for item in report.items
    )
    return replace(report, items=items, wrong_pages=tuple(pages.values()))


def _devices(page: CheckItem, shots: Sequence[CheckItem]) -> tuple[str | None, ...]:
    def words(item: CheckItem) -> list[str]:
        return [line.text for line in item.text or ()]

    own = [shot for shot in shots if page.sha256 and shot.sha256 == page.sha256]
    said = [lines for lines in map(words, (page, *own)) if lines]
    alike = [shot for shot in shots if words(shot) in said]
    return tuple(dict.fromkeys(item.device for item in (page, *own, *alike)))


def _with_problems(report: Report) -> Report:
    """The first release named no problems."""
    return report if report.problems else replace(report, problems=find_problems(every_item(report)))
