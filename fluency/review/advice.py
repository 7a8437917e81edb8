"""Answers count only where a check finds them, so a review says what is still to be done."""

import json
import os
from pathlib import Path
from typing import NamedTuple

from fluency.messages import Message, Text
from fluency.messages.shell import shell_word
from fluency.report.paths import relative
from fluency.settings import FILE_NAME, Settings
from fluency.userfiles.toml_file import read_toml

THEY_COUNT = Text(
    "Your settings name this folder, so these answers decide the next run, check and score.",
    "设置中已指定该文件夹，这些复核结果会决定下一次检测和评分的结果。",
)
ADD_TABLE = Text(
    "Then add --sets {sets} to run, check and score, or add this to {file}.",
    "然后在 run、check 和 score 命令中加上 --sets {sets}，或把以下内容加入 {file}。",
)
SET_LINE = Text(
    "Then add --sets {sets} to run, check and score, or make this the one sets line in the review table of {file}.",
    "然后在 run、check 和 score 命令中加上 --sets {sets}，或把 {file} 中已有的 review 表的 sets 设为下面这一行。",
)
COMMIT = Text(
    "Commit {sets} to your repository, or CI and other checkouts will not have these answers.",
    "请把 {sets} 提交到仓库，否则 CI 和其他检出的副本中不会有这些复核结果。",
)


class Advice(NamedTuple):
    sentences: tuple[Message, ...]
    lines: tuple[str, ...] = ()
    """These are still to be written in the settings."""


def how_to_count(sets: Path, settings: Settings, file: Path | None) -> Advice:
    """`file` is the one that the settings came from, if any did."""
    commit = COMMIT(sets=sets.as_posix())
    if settings.review.sets and Path(settings.review.sets).resolve() == sets.resolve():
        return Advice((commit, THEY_COUNT()))
    target = (file or Path(FILE_NAME)).absolute()
    line = f"sets = {json.dumps(relative(sets, target.parent), ensure_ascii=False)}"
    where = {"sets": shell_word(sets.as_posix()), "file": os.path.normpath(target)}
    # TOML refuses a table that is opened twice.
    if file and "review" in read_toml(file).data:
        return Advice((commit, SET_LINE(**where)), (line,))
    return Advice((commit, ADD_TABLE(**where)), ("[review]", line))
