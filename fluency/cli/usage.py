"""--help and usage errors in the user's language.

Typer cannot be translated, so the Chinese is written from the command's parameters and the error's fields.
"""

import difflib
import io
import sys
from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from typer.core import TyperCommand, TyperGroup

from fluency.messages import Lang, default_lang


def asked_language() -> Lang:
    """Help is worded before any flag is parsed, so `--lang` is looked for by itself."""
    words = [word for argument in sys.argv[1:] for word in argument.split("=", 1)]
    named = [value for flag, value in pairwise(words) if flag == "--lang" and value in ("en", "zh")]
    return default_lang() if not named else "zh" if named[-1] == "zh" else "en"


class Worded(str):
    """This marks a sentence as ours, and so already in the user's language."""


def helps(english: str, chinese: str) -> Worded:
    return Worded(chinese if asked_language() == "zh" else english)


class Command(TyperCommand):
    allow_extra_args = True

    def get_help(self, ctx: Any) -> str:
        return _chinese_help(ctx) if asked_language() == "zh" else super().get_help(ctx)

    def invoke(self, ctx: Any) -> Any:
        if extra := " ".join(ctx.args):
            ctx.fail(helps(f"Got unexpected extra arguments: {extra}", f"多余的参数：{extra}"))
        return super().invoke(ctx)


class Group(TyperGroup):
    def get_help(self, ctx: Any) -> str:
        return _chinese_help(ctx) if asked_language() == "zh" else super().get_help(ctx)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if asked_language() == "zh" and args[0] not in self.commands:
            guesses = map(repr, difflib.get_close_matches(args[0], self.commands))
            ctx.fail(Worded(f"没有 {args[0]!r} 这个命令。{_suggestion(guesses)}"))
        return super().resolve_command(ctx, args)


def worded_error(error: Any) -> str:
    """Give what is printed for one of Typer's usage errors. With no arguments at all, that is the help."""
    if asked_language() == "en" or len(sys.argv) == 1:
        error.show(text := io.StringIO())
        return text.getvalue()
    hint = f"{_chinese_usage(error.ctx)}\n运行 {error.ctx.command_path} --help 查看帮助。\n\n" if error.ctx else ""
    return f"{hint}错误：{_chinese_problem(error)}"


def _chinese_problem(error: Any) -> str:
    ours = error.message if isinstance(error.message, Worded) else None
    if hasattr(error, "possibilities"):
        return f"没有这个选项：{error.option_name}。{_suggestion(error.possibilities or ())}"
    if hasattr(error, "option_name"):
        return f"选项 {error.option_name} 缺少值，或不接受值。"
    if (parameter := getattr(error, "param", None)) is None:
        return ours or "缺少命令。"
    if not error.message:
        return f"缺少参数 {_name(parameter)}。"
    return f"{_name(parameter)} 的值无效：{ours or _expected(parameter.type)}。"


def _expected(kind: Any) -> str:
    if choices := getattr(kind, "choices", None):
        return f"须为 {'、'.join(choices)} 之一"
    if hasattr(kind, "min"):
        return f"不是整数，或超出范围（{kind.min} 到 {kind.max or '任意大'}）"
    return "无法读取该路径" if hasattr(kind, "readable") else "不是整数" if kind.name.startswith("int") else "不是数字"


def _chinese_help(ctx: Any) -> str:
    page = ctx.make_formatter()
    page.write(f"{_chinese_usage(ctx)}\n\n  {ctx.command.help}\n")
    shown = [each for each in ctx.command.params if not each.hidden]
    sections = {
        "参数": [_help_row(each) for each in shown if each.param_type_name == "argument"],
        "选项": [*(_help_row(each) for each in shown if each.param_type_name == "option"), ("--help", "显示本帮助。")],
        "命令": [(name, command.help) for name, command in getattr(ctx.command, "commands", {}).items()],
    }
    for title, rows in sections.items():
        if rows:
            with page.section(title):
                page.write_dl(rows)
    return str(page.getvalue()).rstrip()


def _help_row(parameter: Any) -> tuple[str, str]:
    takes_value = parameter.param_type_name == "option" and not parameter.is_flag
    value = f" <{'|'.join(getattr(parameter.type, 'choices', ())) or '值'}>" if takes_value else ""
    default = f"[默认：{parameter.default}]" if takes_value and parameter.default is not None else ""
    return _name(parameter) + value, f"{parameter.help or ''} {'[必填]' if parameter.required else default}"


def _chinese_usage(ctx: Any) -> str:
    arguments = [_name(each) for each in ctx.command.params if each.param_type_name == "argument"]
    return f"用法：{ctx.command_path} [选项] {'命令 [参数]' if ctx.parent is None else ' '.join(arguments)}"


def _name(parameter: Any) -> str:
    is_option = parameter.param_type_name == "option"
    return str(parameter.opts[0] if is_option else parameter.metavar or parameter.name.upper())


def _suggestion(guesses: Iterable[str]) -> str:
    listed = "、".join(guesses)
    return f"是否想用 {listed}？" if listed else ""
