"""Playwright, Firebase Test Lab and DroidBot leave plain screenshots, beside pictures and videos that are no pages."""

import base64
import io
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from fluency.sources.claims import Claim, Execution, NoPage, case_of, no_pages
from fluency.sources.layouts.loose import loose_cases
from fluency.sources.layouts.results import read_log, text
from fluency.sources.listing import Listing
from fluency.sources.unpack import DAMAGE

# These are the test runner's `video.webm`, and the library's own random names.
_PLAYWRIGHT_VIDEO = r"(video(-\d+)?|(page@)?[0-9a-f]{32}|[0-9a-f]{40})\.webm"
_COMPARED = re.compile(r"(?P<name>.+)-(expected|diff|previous)(?P<suffix>\.png|\.jpe?g)")
_PLAYWRIGHT_BASELINES = re.compile(r".+\.[cm]?[jt]sx?-snapshots")
_PACKED_REPORT = re.compile(r"playwrightReportBase64.{0,60}data:application/zip;base64,([\w+/=]+)")
_FIREBASE_DEVICE = re.compile(r".+-[\d.]+-[a-z]{2,3}(_\w+)?-(portrait|landscape).*")


def by_products(listing: Listing) -> Iterator[Claim]:
    yield from _playwright(listing)
    yield from _playwright_reports(listing)
    yield from _firebase(listing)
    yield from no_pages(listing.matching(r"view_[0-9a-f]{32}\.(png|jpg)"), "crop")


def _playwright(listing: Listing) -> Iterator[Claim]:
    yield from no_pages(listing.matching(_PLAYWRIGHT_VIDEO), "attached-video")
    baselines = {folder for folder in listing.folders if _PLAYWRIGHT_BASELINES.fullmatch(folder.name)} - listing.named
    for folder in sorted(baselines):
        yield from no_pages(listing.pictures(folder), "expected")
    for folder in (file.parent for file in listing.matching(r"error-context\.md") if not listing.pictures(file.parent)):
        # The runner writes this file for a test that failed.
        yield Execution(case_of(folder.name, []), folder.parent, broke="error-context.md")
    compared: dict[Path, list[Path]] = {}
    for file in listing.matching(_COMPARED.pattern):
        compared.setdefault(file.with_name(_COMPARED.sub(r"\g<name>-actual\g<suffix>", file.name)), []).append(file)
    for actual, others in compared.items():
        # One such name alone may be a page's own, as in price-diff.png.
        if listing.holds(actual) or len(others) > 1:
            yield from no_pages(others, "expected")
            # A comparison without its actual picture has lost it, and that page was not seen.
            yield from [] if listing.holds(actual) else loose_cases(listing, {actual.parent: [actual.name]})


def _playwright_reports(listing: Listing) -> Iterator[Claim]:
    """The HTML report names its pictures by their hashes. A zip inside its page says what each one is."""
    for page in listing.matching(r"index\.html"):
        packed = _PACKED_REPORT.search(read_log(listing, page))
        if not packed:
            continue
        yield NoPage(page, "record")
        objects: list[Any] = []
        with suppress(*DAMAGE), ZipFile(io.BytesIO(base64.b64decode(packed[1]))) as archive:
            for name in archive.namelist():
                json.loads(archive.read(name), object_hook=objects.append)
        names = [(listing.inside(page.parent, text(each, "path")), text(each, "name") or "") for each in objects]
        # One picture may be both what one test expected and what another saw.
        seen = {file for file, name in names if not _COMPARED.fullmatch(name)}
        yield from no_pages(
            (file for file, _ in names if file and file not in seen and listing.holds(file)), "expected"
        )


def _firebase(listing: Listing) -> Iterator[Claim]:
    devices = {folder for folder in listing.folders if _FIREBASE_DEVICE.fullmatch(folder.name)}
    devices |= {file.parent for file in listing.matching(r"logcat|instrumentation\.results|test_result_\d+\.xml")}
    for _, file in listing.under(devices):
        if re.fullmatch(r"(\d{4}_)?video\.mp4", file.name):
            yield NoPage(file, "attached-video")
        elif file.name == "sitemap.png":
            yield NoPage(file, "report-asset")
