"""The library's entry points for one picture, as a test has it."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from fluency.messages import Lang, Message, Text, joined
from fluency.pipeline.api import StrPath, optional_path, refuse_bad_lang, sets_folder
from fluency.pipeline.checking import check_run
from fluency.pipeline.options import depth_of, judging_options
from fluency.pipeline.reporting import in_language, load_policy
from fluency.pipeline.verdicts import Judging
from fluency.settings import load_settings
from fluency.sources.frames import frame_at
from fluency.values.items import CheckItem
from fluency.values.report import Report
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

# Of a name in a message. A longer one is no path, but perhaps a picture in base64.
LONGEST_NAME = 300
# unittest leaves a module with this name out of its tracebacks, as pytest does a function with `__tracebackhide__`.
__unittest = True


def check_image(
    picture: Picture,
    *,
    lang: Lang = "en",
    quick: bool = False,
    thorough: bool = False,
    config: StrPath | None = None,
    sets: StrPath | None = None,
) -> CheckItem:
    """Judge one picture: a picture file's bytes, a Pillow image, an RGB array, or the path of a picture or recording.

    Gives the item that `check` would, which is `excluded` if the picture cannot be read.
    """
    return _report(picture, lang, quick, thorough, config, sets).items[0]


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

    Takes what `check_image` takes.
    """
    __tracebackhide__ = True
    report = _report(picture, lang, quick, thorough, config, sets)
    item = report.items[0]
    lines = [] if item.status == "passed" else _lines(item, NOT_FLUENT if item.status == "failed" else NOT_JUDGED, item)
    for wrong in report.wrong_pages:
        lines += _lines(wrong, WRONG_PAGE, item)
    if lines and isinstance(picture, str | os.PathLike):
        lines.append(FILE(name=printable(os.fspath(picture)[:LONGEST_NAME])))
    if lines:
        raise AssertionError(joined(lines, "\n").text(lang))


def _report(
    picture: Picture, lang: Lang, quick: bool, thorough: bool, config: StrPath | None, sets: StrPath | None
) -> Report:
    refuse_bad_lang(lang)
    settings = load_settings(optional_path(config))
    options = judging_options(settings, depth_of(quick=quick, thorough=thorough), sets=sets_folder(sets))
    return in_language(check_run(_run_of(picture), Judging(options, 1), load_policy(settings, None, None)), lang)


def _run_of(picture: Picture) -> Run:
    # Imported here, so that commands which judge no picture start without NumPy and Pillow.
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
