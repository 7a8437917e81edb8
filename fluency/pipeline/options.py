"""Turns flags, settings and the project into the options that every check sees."""

from pathlib import Path

from fluency.errors import UsageError
from fluency.messages import Text, common
from fluency.settings import Settings
from fluency.values.answers import Sets, missing_sets
from fluency.values.options import Depth, Options

BOTH_DEPTHS = Text("Choose either --quick or --thorough.", "--quick 和 --thorough 只能选一个。")
NOT_A_FOLDER = Text(
    "{path} is not a folder. Name the folder that holds the answers and labelled pictures.",
    "{path} 不是文件夹。请指定存放回答和已标注图片的文件夹。",
)


def depth_of(*, quick: bool, thorough: bool) -> Depth:
    if quick and thorough:
        raise UsageError(BOTH_DEPTHS())
    return "quick" if quick else "thorough"


def judging_options(
    settings: Settings, depth: Depth, *, sets: Path | None = None, home_page: str | None = None
) -> Options:
    return Options(
        depth=depth,
        home_page=home_page,
        longest_blocker_ms=round(1000 * settings.recording.blocker_s),
        longest_wait_ms=round(1000 * settings.recording.wait_s),
        sets=_sets(sets, settings),
    )


def _sets(flag: Path | None, settings: Settings) -> Sets:
    """`init` writes the setting before anyone has reviewed, so its folder need not exist yet."""
    if flag and not flag.exists():
        raise UsageError(common.MISSING_PATH(path=flag))
    folder = flag or (Path(settings.review.sets) if settings.review.sets else None)
    if folder is None:
        return Sets()
    if not folder.exists():
        return missing_sets(folder)
    if not folder.is_dir():
        raise UsageError(NOT_A_FOLDER(path=folder))
    # This is imported here, so that a run without answers starts without pydantic.
    from fluency.answers.loading import load_sets

    return load_sets(folder)
