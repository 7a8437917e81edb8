"""What users have on disk becomes a `Run`.

paths ──► walking, unpack ──► Listing ──► LAYOUTS ──► history ──► selection ──► turns + ledger
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from fluency.messages import Message, Text
from fluency.sources import layouts
from fluency.sources.builds import idle_folders
from fluency.sources.claims import Claim, Execution, NoPage, Unread
from fluency.sources.frames import frame_at, unfit_frame
from fluency.sources.history import settle_history
from fluency.sources.ledger import count_left_out, ledger_warnings, make_ledger
from fluency.sources.listing import Listing
from fluency.sources.pictures import is_shot
from fluency.sources.secrets import without_secrets
from fluency.sources.selection import select
from fluency.sources.walking import list_paths
from fluency.values.run import Case, Run, Selection, Shot, Turn

NO_PICTURE_DUE = Text(
    "Turns with no screenshot, and no card or judgement that calls for one, are no part of interaction experience: "
    "{count}.",
    "有 {count} 轮没有截图，也没有表明应有截图的卡片或评判，不计入交互体验。",
)


def load_run(paths: Sequence[Path], selection: Selection, encoding: str | None = None) -> Run:
    """Read everything under the paths. `encoding` is that of any CSV file among them."""
    listing, claims = list_paths(paths)
    claims += _read_layouts(replace(listing, encoding=encoding, sets=selection.sets))
    idle = list(idle_folders(listing, claims, latest=selection.latest))
    claims += idle

    executions = [without_secrets(each) for each in claims if isinstance(each, Execution)]
    executions, older, history = settle_history(
        listing, executions, [each.file for each in idle], latest=selection.latest
    )
    executions = sorted((each for each in executions if each.case.turns), key=lambda each: each.started)
    unread = {listing.name(each.file): each for each in claims if isinstance(each, Unread)}
    cases, unchosen, choices = select(_cases(listing.root, executions), selection, unread)

    excused = {shot.file for _, shot in unchosen} & unread.keys()
    claims = [each for each in claims if not (isinstance(each, Unread) and listing.name(each.file) in excused)]
    ledger = make_ledger(listing, claims, cases, older + unchosen)
    for name, each in unread.items():
        if each.finding and name not in excused:
            cases.append(Case(name, (Turn(shots=(Shot(name, frame=unfit_frame(name, each.finding)),)),)))

    warnings = [*(each for each in claims if isinstance(each, Message)), *ledger_warnings(ledger), *history, *choices]
    if unseen := sum(_owes_no_picture(turn) for case in cases for turn in case.turns if not turn.shots):
        warnings.append(NO_PICTURE_DUE(count=unseen))
    return Run(
        listing.root,
        tuple(cases),
        left_out=count_left_out(ledger, older + unchosen),
        ledger=ledger,
        warnings=tuple(dict.fromkeys(warnings)),
        selection=selection,
        **next((each.facts for each in reversed(executions) if each.facts), {}),
    )


def _read_layouts(listing: Listing) -> Iterator[Claim]:
    """Show each layout the files that those before it did not use."""
    for layout in layouts.LAYOUTS:
        # A picture that the user named is judged, whatever a layout takes it for.
        claims = [each for each in layout(listing) if not _sets_aside_a_named_picture(each, listing)]
        yield from claims
        shown = {shot.file for each in claims if isinstance(each, Execution) for shot in each.shots if shot.file}
        used = [each.file for each in claims if isinstance(each, NoPage | Unread)]
        listing = listing.without(used, shown)


def _sets_aside_a_named_picture(claim: Claim, listing: Listing) -> bool:
    return isinstance(claim, NoPage) and claim.file in listing.named and is_shot(claim.file.name)


def _cases(root: Path, executions: Sequence[Execution]) -> list[Case]:
    """Give each shot its frame and its trial. Where a case ran again, its shots are further trials."""
    full_names = defaultdict(set)
    for each in executions:
        full_names[each.case.id].add(each.full_name)
    # Tests may list one file, such as a shared fixture's picture. It is judged once, under the newest of them.
    keepers = {shot.file: shot for each in executions for shot in reversed(each.shots) if shot.key and shot.file}
    trials: Counter[tuple[str, str | None]] = Counter()

    def finished(turn: Turn, key: str) -> Turn:
        shots = [
            replace(
                shot,
                trial=shot.trial + trials[shot.key or key, shot.device],
                frame=frame_at(root, shot.file) if shot.file else None,
            )
            for shot in turn.shots
        ]
        for shot in shots:
            trials[shot.key or key, shot.device] = max(shot.trial, trials[shot.key or key, shot.device])
        return replace(turn, shots=tuple(shots))

    cases = []
    for each in executions:
        name = each.full_name if each.full_name and len(full_names[each.case.id] - {None}) > 1 else each.case.id
        own = [
            turn
            for turn in each.case.turns
            if all(not shot.key or keepers.get(shot.file, shot) is shot for shot in turn.shots)
        ]
        turns = tuple(finished(turn, f"{name}:{number}") for number, turn in enumerate(own, 1))
        cases += [Case(name, turns, each.case.tags)] if turns else []
    return cases


def _owes_no_picture(turn: Turn) -> bool:
    """Tell whether the turn has a query or a reply, and says nothing of a page."""
    bare = Turn(turn.query, turn.reply, calls=turn.calls, text_valid=turn.text_valid)
    return turn == bare and turn != Turn()
