"""`run.json` is fluency's own format, which any rig may write."""

from collections.abc import Iterator

from fluency.sources.claims import Claim, NoPage, no_pages
from fluency.sources.listing import Listing
from fluency.sources.pictures import is_shot
from fluency.values.run import RUN_FILE


def runs(listing: Listing) -> Iterator[Claim]:
    files = [file for file in listing.matching(r"(?i).*\.json") if file.name == RUN_FILE or file in listing.named]
    if not files:
        return
    # It is imported here, so that plain screenshots are checked without loading pydantic.
    from fluency.sources.run_file import read_run_file

    claims = [claim for file in files for claim in read_run_file(listing, file)]
    yield from claims
    folders = {claim.file.parent for claim in claims if isinstance(claim, NoPage) and claim.cause == "record"}
    yield from no_pages((file for _, file in listing.under(folders) if is_shot(file.name)), "unlisted")
