"""--help and usage errors in the user's language. Typer has no translations, so its own phrases are replaced."""

import io
import re
import sys
from itertools import pairwise
from typing import Any

from typer.core import TyperCommand, TyperGroup

from fluency.messages import Lang, default_lang

# Typer's phrase, as a pattern, and the Chinese for it.
PHRASES = {
    r"(?m)^Usage: ": "用法：",
    r"(?m)^Arguments:": "参数：",
    r"(?m)^Options:": "选项：",
    r"(?m)^Commands:": "命令：",
    r"\[OPTIONS\]": "[选项]",
    r"COMMAND \[ARGS\]": "命令 [参数]",
    r"Show\s+this\s+message\s+and\s+exit\.": "显示本帮助并退出。",
    r"\[default:\s+": "[默认：",
    r"required\]": "必填]",
    r"<path>": "<路径>",
    r"<str> ": "<文本>",
    r"<int>": "<整数>",
    r"<int range>": "<整数>     ",
    r"<float>": "<数字> ",
    r"Try '(.+)' for help\.": r"运行 \1 查看帮助。",
    r"(?m)^Error: ": "错误：",
    r"Missing command\.": "缺少命令。",
    r"Missing argument (.+)\.": r"缺少参数 \1。",
    r"Missing option (.+)\.": r"缺少选项 \1。",
    r"No such command ('.*?')\.": r"没有 \1 这个命令。",
    r"No such option: ": "没有这个选项：",
    r" ?\(Possible options: (.+)\)": r"（是否想用 \1？）",
    r" ?Did you mean (.+)\?": r"是否想用 \1？",
    r"Got unexpected extra argument\S* ": "多余的参数：",
    r"Option (\S+) requires an argument\.": r"选项 \1 需要一个值。",
    r"Option (\S+) does not take a value\.": r"选项 \1 不接受值。",
    r"Invalid value for (.+?): ": r"\1 的值无效：",
    r" is not one of (.+)\.": r" 不是 \1 之一。",
    r" is not in the range (.+)\.": r" 超出范围 \1。",
    r" is not a valid int[a-z ]*\.": " 不是整数。",
    r" is not a valid float[a-z ]*\.": " 不是数字。",
    r"Path (.+) is not readable\.": r"无法读取 \1。",
}


def asked_language() -> Lang:
    """Help is worded before any flag is parsed, so `--lang` is looked for by itself."""
    words = [word for argument in sys.argv[1:] for word in argument.split("=", 1)]
    named = [value for flag, value in pairwise(words) if flag == "--lang" and value in ("en", "zh")]
    return default_lang() if not named else "zh" if named[-1] == "zh" else "en"


def helps(english: str, chinese: str) -> str:
    return chinese if asked_language() == "zh" else english


def translated(error: Any, lang: Lang) -> str:
    """What Typer would print for one of its usage errors."""
    error.show(text := io.StringIO())
    return _in_language(text.getvalue(), lang)


class Command(TyperCommand):
    def get_help(self, ctx: Any) -> str:
        return _in_language(super().get_help(ctx), asked_language())


class Group(TyperGroup):
    def get_help(self, ctx: Any) -> str:
        return _in_language(super().get_help(ctx), asked_language())


def _in_language(text: str, lang: Lang) -> str:
    for pattern, chinese in PHRASES.items() if lang == "zh" else ():
        text = re.sub(pattern, chinese, text)
    return text
