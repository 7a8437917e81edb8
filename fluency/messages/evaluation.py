"""Texts of `fluency eval`."""

from fluency.messages import Texts

TEXTS: Texts = {
    "mistakes": ("Judged wrongly", "判定错误"),
    "excluded": ("Not judged", "未判定"),
    "confusion": ("Confusion table", "混淆矩阵"),
    "rates": ("Rates", "比率"),
    "blocked_found": ("Blocked found", "拦截检出率"),
    "blank_or_black_found": ("Blank or black found", "白屏、黑屏检出率"),
    "false_alarms": ("False alarms on ok", "正常页面误报率"),
    "nothing": ("Incomplete: no picture was judged.", "未完成：没有判定任何图片。"),
    "not-all": ("Incomplete: some labelled pictures could not be judged.", "未完成：部分已标注的图片无法判定。"),
}
