"""The library's entry points for one picture, as a test has it."""

import os
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from fluency.messages import Lang, Message, Text, joined
from fluency.pipeline.api import StrPath, flags_of, sets_folder
from fluency.pipeline.assessing import Assessor
from fluency.sources.frames import frame_at
from fluency.values.items import CheckItem
from fluency.values.run import Case, Run, Shot, Turn
from fluency.values.text import printable

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from PIL.Image import Image

Picture: TypeAlias = "bytes | bytearray | memoryview | Image | NDArray[Any] | StrPath"

NOT_FLUENT = Text("The page is not fluent ({cause}). {reason}", "页面不流畅（{cause}）。{reason}")
WRONG_PAGE = Text("This is the wrong page ({cause}). {reason}", "页面不正确（{cause}）。{reason}")
NOT_JUDGED = Text("The picture could not be judged ({cause}). {reason}", "无法评测该图片（{cause}）。{reason}")
ADVICE = Text("Advice: {advice}", "建议：{advice}")
REGION = Text(
    "Region: x={x}, y={y}, width={width}, height={height}, in a picture of {across}×{down}",
    "区域：x={x}，y={y}，宽={width}，高={height}（图片为 {across}×{down}）",
)
FILE = Text("File: {name}", "文件：{name}")

# A longer name than this is no path, but perhaps a picture in base64.
LONGEST_NAME = 300
# unittest leaves a module with this name out of its tracebacks, as pytest does a function with `__tracebackhide__`.
__unittest = True


@dataclass(frozen=True, kw_only=True, eq=False)
class PictureResult(CheckItem):
    """One picture's item. It is true only if the page is fluent and is no wrong page."""

    wrong_page: CheckItem | None = None

    def __bool__(self) -> bool:
        return self.status == "passed" and self.wrong_page is None

    def __eq__(self, other: object) -> bool:
        """It equals the item that a report holds for the same picture."""
        return isinstance(other, CheckItem) and _fields(self) == _fields(other)


def _fields(item: CheckItem) -> dict[str, Any]:
    return {field.name: getattr(item, field.name) for field in fields(CheckItem)}


def check_image(
    picture: Picture,
    *,
    lang: Lang = "en",
    quick: bool = False,
    thorough: bool = False,
    config: StrPath | None = None,
    sets: StrPath | None = None,
) -> PictureResult:
    """Judge one picture: a picture file's bytes, a Pillow image, an RGB array, or the path of a picture or recording.

    It returns the item that `check` would, which is `excluded` if the picture cannot be read. The item is true only
    for a pass.
    """
    flags = replace(
        flags_of(lang=lang, config=config, workers=1), quick=quick, thorough=thorough, sets=sets_folder(sets)
    )
    report = Assessor(flags).check(_run_of(picture))
    return PictureResult(**_fields(report.items[0]), wrong_page=next(iter(report.wrong_pages), None))


def assert_fluent(
    picture: Picture,
    *,
    lang: Lang = "en",
    quick: bool = False,
    thorough: bool = False,
    config: StrPath | None = None,
    sets: StrPath | None = None,
) -> None:
    """Raise `AssertionError` if the page is blocked, blank, black or plainly the wrong one, or cannot be read.

    It takes what `check_image` takes.
    """
    __tracebackhide__ = True
    item = check_image(picture, lang=lang, quick=quick, thorough=thorough, config=config, sets=sets)
    lines = [] if item.status == "passed" else _lines(item, NOT_FLUENT if item.status == "failed" else NOT_JUDGED, item)
    if item.wrong_page:
        lines += _lines(item.wrong_page, WRONG_PAGE, item)
    if lines and isinstance(picture, str | os.PathLike):
        lines.append(FILE(name=printable(os.fspath(picture)[:LONGEST_NAME])))
    if lines:
        raise AssertionError(joined(lines, "\n").text(lang))


def _run_of(picture: Picture) -> Run:
    # This is imported here, so that commands which judge no picture start without NumPy and Pillow.
    from fluency.vision.given import given_frame

    if isinstance(picture, str | os.PathLike):
        path = Path(picture).absolute()
        root, case, frame = path.parent, path.stem, frame_at(path.parent, path.name)
    else:
        root, case, frame = Path.cwd(), "-", given_frame(picture)
    return Run(root, (Case(case, (Turn(shots=(Shot(frame.name, frame=frame),)),)),))


def _lines(fault: CheckItem, headline: Text, picture: CheckItem) -> list[Message]:
    cause = ": ".join(filter(None, (fault.verdict if fault is picture else None, fault.cause)))
    lines = [headline(cause=cause, reason=fault.reason)]
    if fault.advice:
        lines.append(ADVICE(advice=fault.advice))
    if fault.region and picture.size:
        (x, y, width, height), (across, down) = fault.region, picture.size
        lines.append(REGION(x=x, y=y, width=width, height=height, across=across, down=down))
    return lines
