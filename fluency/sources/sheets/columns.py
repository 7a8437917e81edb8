"""These are the words that testers put in a spreadsheet's header and cells."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Literal

from fluency.values.causes import Label

_TITLES = {
    "query": "query queries question userquery userquestion userinput input prompt intent utterance "
    "问题 用户问题 提问 用户提问 用户query 用户输入 输入 查询 问句 用户需求 意图 测试问题 用户请求",
    "reply": "reply replies answer response aireply airesponse aianswer textreply output "
    "回复 回答 文字回复 文本回复 ai回复 ai回答 回复内容 答复 实际回复 模型回复 输出",
    "screenshot": "screenshot screenshots screenshotpath screenshotfile image picture shot file "
    "截图 页面截图 截图路径 截图文件 截图文件名 图片 图片路径 截屏 屏幕截图",
    "case": "case caseid casename id testcase 用例 用例id 用例编号 用例名称 用例名 测试用例",
    "turn": "turn round 轮次 轮",
    "page": "page card cardpath pagepath path route 页面 页面路径 卡片 账号卡片 卡片路径 路径",
    "device": "device 设备 机型",
    "api": "api apis 接口 原子接口",
    "duration": "durationms 耗时ms 耗时毫秒",
    "knowledge_only": "knowledgeonly knowledgebase 仅知识库 知识库 知识库回答 是否仅知识库",
    "text_valid": "textvalid textvalidity replyvalid 文字有效性 文字有效 文字是否有效 回复有效 回复是否有效",
    "page_valid": "pagevalid pagevalidity 页面有效性 页面有效 页面是否有效",
    "reason": "reason 原因 理由 不通过原因",
    "by": "by reviewer tester 评判人 评审人 测试人 测试人员",
    "excluded": "excluded 排除 排除原因",
    "expect": "expect",
    "expect_page": "expectpage expectedpage 预期页面 期望页面 预期路径 期望路径 预期页面路径",
    "expect_text": "expecttext expectedtext 预期文字 期望文字 预期文本 期望文本 预期页面文字 页面应包含",
    "interaction": "interaction interactionexperience fluency pagefluency 交互体验 页面流畅度",
}
_COLUMNS = {title: column for column, titles in _TITLES.items() for title in titles.split()}
VAGUE_TITLES = frozenset(
    {"id", "file", "path", "input", "output", "intent", "输入", "输出", "意图", "路径", "卡片", "card"}
)
"""These give way to a plainer title of the same column."""

_YES = "yes y true 1 pass passed ok valid 是 通过 有效 合格 对 真 √ ✓ ✔ ✅"
_NO = "no n false 0 fail failed invalid 否 不通过 未通过 无效 不合格 失败 错 假 × x ✗ ✘ ❌"
ANSWERS = dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False)

_VERDICTS: dict[Label | Literal["failed"], str] = {
    "ok": f"{_YES} 正常 流畅",
    "failed": f"{_NO} 异常 不正常 不流畅",
    "blocked": "blocked popup mask 页面操作被拦截 操作被拦截 被拦截 拦截 弹窗 蒙层 遮挡",
    "blank": "blank white 白屏 空白",
    "black": "black 黑屏",
}
VERDICTS = {cell: verdict for verdict, cells in _VERDICTS.items() for cell in cells.split()}
EXCLUSIONS = {"platform": "platform", "平台": "platform", "微信": "platform", "system": "system", "系统": "system"}
NOT_FILLED = frozenset({"", "/", "—", "——", "n/a", "na", "#n/a", "null", "pending", "不适用", "待定", "待评判"})
NO_CARD = frozenset({"none", "nocard", "无", "无卡片", "没有卡片"})
TOTALS = frozenset({"total", "totals", "合计", "总计", "小计"})
_EXPECTED = re.compile("预期|期望|设计|参考|基准|效果图|原型|expect|design|reference|baseline|golden|mock")
_ACTUAL = re.compile("实际|actual|unexpected|(不符合?|非)(预期|期望)")


def word(cell: str) -> str:
    """Drop the cell's letter case, its full-width forms, and its spaces and separators."""
    return re.sub(r"[\s_*?:.。()\ufeff\ufe0f\u200b-]", "", unicodedata.normalize("NFKC", cell)).lower()


def column_of(title: str) -> str | None:
    """A title may carry a remark in brackets, as in 截图（相对路径）, or be given in both languages."""
    parts = re.split(r"[(（/\n]", title)
    return next((_COLUMNS[key] for key in map(word, (title, *parts)) if key in _COLUMNS), None)


def is_header(cells: Iterable[str]) -> bool:
    return {"query", "reply"} <= set(map(column_of, cells))


def shows_what_is_expected(title: str) -> bool:
    """Any picture in a turn's row is a page of that turn, unless it stands under such a title."""
    return bool(_EXPECTED.search(word(title)) and not _ACTUAL.search(word(title)))
