"""`run.json` is fluency's own format, which any rig may write."""

from collections.abc import Iterator

from fluency.sources.builds import is_a_share
from fluency.sources.claims import Claim, Execution, NoPage, no_pages
from fluency.sources.listing import Listing, by_folder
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
    listed = {shot.file for claim in claims if isinstance(claim, Execution) for shot in claim.shots}
    used = {above for folder in by_folder(listed) for above in (listing.root / folder / "_").parents}
    # An archive, a named folder or another device's folder is no leftover of the run that it lies in.
    others = {*listing.archives, *listing.named, *filter(is_a_share, listing.folders)} - used - folders
    leftovers = (file for top, file in listing.under(folders | others) if top in folders)
    yield from no_pages((file for file in leftovers if is_shot(file.name)), "unlisted")
