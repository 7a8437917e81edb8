"""fluency's own reports and labelled sets are no screenshots, though they lie under the path that is checked."""

from collections.abc import Iterator
from pathlib import Path

from fluency.sources.claims import Claim, NoPage
from fluency.sources.listing import Listing
from fluency.sources.pictures import is_shot
from fluency.values.causes import LABELS

_OURS = b'"tool_version"'
_SETS_FOLDERS = ("answers", "golden", "mistakes", "challenge", "pages")


def own_output(listing: Listing) -> Iterator[Claim]:
    pages = [page for page in listing.matching(r"(report|trend)\.html") if listing.holds(page.with_suffix(".json"))]
    # Other tools write a report.html and a report.json too.
    pages = [page for page in pages if page.stem == "trend" or _OURS in listing.start(page.with_suffix(".json"))]
    for page in pages:
        yield from (NoPage(file, "own-output") for file in (page, page.with_suffix(".json")))
    for _, file in listing.under({page.with_name(f"{page.stem}-assets") for page in pages}):
        yield NoPage(file, "report-asset" if is_shot(file.name) else "own-output")

    reviewed = {
        file.parent.parent for file in listing.matching(r".*-[0-9a-f]{6}\.json") if file.parent.name == "answers"
    }
    given = {listing.sets.resolve()} if listing.sets else set()
    for sets, file in listing.under({folder for folder in reviewed | given if not _was_named(listing, folder)}):
        folders = [name.strip().lower() for name in file.parent.relative_to(sets).parts]
        if (sets in reviewed and folders and folders[0] in _SETS_FOLDERS) or (sets in given and {*folders} & {*LABELS}):
            yield NoPage(file, "labelled-sets" if is_shot(file.name) else "own-output")


def _was_named(listing: Listing, sets: Path) -> bool:
    """Whoever names the sets, or a part of them, wants them judged."""
    return any(path.is_relative_to(sets) for path in listing.named)
