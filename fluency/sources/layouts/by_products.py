"""Playwright, Firebase Test Lab and DroidBot leave plain screenshots, beside pictures and videos that are no pages."""

import re
from collections.abc import Iterator
from pathlib import Path

from fluency.sources.claims import Claim, NoPage, no_pages
from fluency.sources.layouts.loose import loose_cases
from fluency.sources.listing import Listing

# These are the test runner's `video.webm`, and the library's own random names.
_PLAYWRIGHT_VIDEO = r"(video(-\d+)?|(page@)?[0-9a-f]{32}|[0-9a-f]{40})\.webm"
_COMPARED = re.compile(r"(?P<name>.+)-(expected|diff|previous)(?P<suffix>\.png|\.jpe?g)")
_PLAYWRIGHT_BASELINES = re.compile(r".+\.[cm]?[jt]sx?-snapshots")
_FIREBASE_DEVICE = re.compile(r".+-[\d.]+-[a-z]{2,3}(_\w+)?-(portrait|landscape).*")


def by_products(listing: Listing) -> Iterator[Claim]:
    yield from _playwright(listing)
    yield from _firebase(listing)
    yield from no_pages(listing.matching(r"view_[0-9a-f]{32}\.(png|jpg)"), "crop")


def _playwright(listing: Listing) -> Iterator[Claim]:
    yield from no_pages(listing.matching(_PLAYWRIGHT_VIDEO), "attached-video")
    baselines = {folder for folder in listing.folders if _PLAYWRIGHT_BASELINES.fullmatch(folder.name)} - listing.named
    for folder in sorted(baselines):
        yield from no_pages(listing.pictures(folder), "expected")
    compared: dict[Path, list[Path]] = {}
    for file in listing.matching(_COMPARED.pattern):
        compared.setdefault(file.with_name(_COMPARED.sub(r"\g<name>-actual\g<suffix>", file.name)), []).append(file)
    for actual, others in compared.items():
        # One such name alone may be a page's own, as in price-diff.png.
        if listing.holds(actual) or len(others) > 1:
            yield from no_pages(others, "expected")
            # A comparison without its actual picture has lost it, and that page was not seen.
            yield from loose_cases(listing, [] if listing.holds(actual) else [actual])


def _firebase(listing: Listing) -> Iterator[Claim]:
    devices = {folder for folder in listing.folders if _FIREBASE_DEVICE.fullmatch(folder.name)}
    devices |= {file.parent for file in listing.matching(r"logcat|instrumentation\.results|test_result_\d+\.xml")}
    for _, file in listing.under(devices):
        if re.fullmatch(r"(\d{4}_)?video\.mp4", file.name):
            yield NoPage(file, "attached-video")
        elif file.name == "sitemap.png":
            yield NoPage(file, "report-asset")
