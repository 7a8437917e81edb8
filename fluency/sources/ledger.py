"""The ledger has one row for every file that came in, and says what became of it."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from fluency.messages import Message, Text
from fluency.sources.claims import Claim, NoPage, Unread
from fluency.sources.listing import Listing, some
from fluency.sources.unpack import on_disk
from fluency.values.run import Case, LedgerRow, Shot, Skipped

NOT_READ = Text("Not read: {names}. {reason}", "未读取：{names}。{reason}")
ATTACHED_VIDEOS = Text(
    "Videos that a test tool attached were left out, since a whole test opens dialogs on purpose: {names}. "
    "To judge one, give its path as well.",
    "测试工具附带的录屏未检测，因为整段测试中会有意打开弹窗：{names}。如需检测，请一并指定该文件的路径。",
)

# A reader may wonder why these were not judged, so the report counts them.
COUNTED = {
    "thumbnail": Text("thumbnails of other screenshots", "其他截图的缩略图"),
    "template": Text("Airtest's match templates", "Airtest 的匹配模板"),
    "expected": Text("pictures of what was expected, or of the difference", "预期效果图或差异图"),
    "report-asset": Text("a report's own icons and pictures", "报告自带的图标和图片"),
    "labelled-sets": Text("pictures of the labelled sets", "标注集中的图片"),
    "crop": Text("crops of one element, not whole screens", "单个元素的局部截图，不是整屏"),
    "copy": Text("second copies of a screenshot that is judged", "已检测截图的副本"),
    "unlisted": Text("pictures beside a run.json that does not list them", "与 run.json 同目录但未在其中列出的图片"),
    "trace": Text("Playwright's traces", "Playwright 的 trace 文件"),
    "attached-video": Text("videos of whole tests, which a test tool attached", "测试工具附带的整段测试录屏"),
    "not-read": Text("files that may hold screenshots, and were not read", "可能含有截图但未读取的文件"),
    "outside-table": Text("a workbook's pictures that are no turn's screenshot", "工作簿中不属于任何一轮的图片"),
    "older-run": Text("from older runs (--latest)", "来自较早的运行（--latest）"),
    "not-included": Text("not matched by --include", "未被 --include 选中"),
    "excluded": Text("matched by --exclude", "被 --exclude 排除"),
    "not-handoff": Text("not handoff pages of the project (--project)", "不是该项目的 handoff 页面（--project）"),
}
CAUSES = COUNTED | {
    "record": Text("files that describe a run or a test", "记录运行或测试的文件"),
    "archive": Text("archives, whose files are listed one by one", "压缩包，其中的文件已逐个列出"),
    "own-output": Text("fluency's own reports", "fluency 自己生成的报告"),
    "housekeeping": Text("what a system or a tool keeps for itself", "系统或工具自用的文件"),
    "other": Text("files that hold no picture", "不含图片的文件"),
}
_REASONS = {cause: reason() for cause, reason in CAUSES.items()}

Dropped = tuple[str, Shot]
"""A flag left out this shot, for this cause. A turn with no screenshot counts as an empty shot."""


def make_ledger(
    listing: Listing, claims: Sequence[Claim], cases: Iterable[Case], dropped: Sequence[Dropped]
) -> tuple[LedgerRow, ...]:
    """Start from the listing, so that no file is lost because a layout forgot it."""
    no_pages = dict.fromkeys(listing.names(), "other")
    no_pages |= {listing.name(each.file): each.cause for each in claims[::-1] if isinstance(each, NoPage)}
    shots = [LedgerRow(shot.file, "left-out", cause, _REASONS[cause]) for cause, shot in dropped]
    shots += [LedgerRow(shot.file, "judged") for case in cases for turn in case.turns for shot in turn.shots]
    # A run that was named by its file brings in its pictures. One that is missing is an excluded item, and no file.
    rows = {row.file: row for row in shots if row.file in no_pages or _exists(listing, row.file)}
    rows |= {file: LedgerRow(file, "no-page", why, _REASONS[why]) for file, why in no_pages.items() if file not in rows}
    for each in claims:
        if isinstance(each, Unread):
            file, cause = listing.name(each.file), each.finding.cause.code if each.finding else "not-read"
            rows[file] = LedgerRow(file, "unread", cause, each.reason)
    return tuple(rows[file] for file in sorted(rows))


def count_left_out(ledger: Iterable[LedgerRow], dropped: Iterable[Dropped]) -> tuple[Skipped, ...]:
    counts = Counter(row.cause for row in ledger if row.fate != "left-out") + Counter(cause for cause, _ in dropped)
    return tuple(Skipped(cause, counts[cause], reason()) for cause, reason in COUNTED.items() if counts[cause])


def ledger_warnings(ledger: Sequence[LedgerRow]) -> Iterator[Message]:
    if videos := [row.file for row in ledger if row.cause == "attached-video"]:
        yield ATTACHED_VIDEOS(names=some(videos))
    unread = defaultdict(list)
    for row in ledger:
        if row.fate == "unread":
            unread[row.reason].append(row.file)
    yield from (NOT_READ(names=some(files), reason=reason) for reason, files in unread.items())


def _exists(listing: Listing, file: str) -> bool:
    return bool(file) and os.path.lexists(on_disk(listing.root / file))
