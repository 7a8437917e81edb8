"""Texts of `fluency eval`."""

from fluency.messages import Texts

TEXTS: Texts = {
    "no-labels": (
        "{path} has no labelled pictures. Give a folder that holds ok/, blocked/, blank/ or black/.",
        "{path} 中没有已标注的图片。请指定包含 ok/、blocked/、blank/ 或 black/ 的文件夹。",
    ),
    "unlabelled": (
        "Pictures outside ok/, blocked/, blank/ and black/ were left out: {count}.",
        "有 {count} 张图片不在 ok/、blocked/、blank/ 或 black/ 中，已略过。",
    ),
    "mistakes": ("Judged wrongly", "判定错误"),
    "mistake": (
        "{file}: labelled {label}, judged {verdict} (confidence {confidence:.2f})",
        "{file}：标注为 {label}，判定为 {verdict}（置信度 {confidence:.2f}）",
    ),
    "excluded": ("Not judged", "未判定"),
    "confusion": ("Confusion table", "混淆矩阵"),
    "corner": ("label \\ verdict", "标注 \\ 判定"),
    "rates": ("Rates", "比率"),
    "blocked_found": ("Blocked found", "拦截检出率"),
    "blank_or_black_found": ("Blank or black found", "白屏、黑屏检出率"),
    "false_alarms": ("False alarms on ok", "正常页面误报率"),
    "interval": ("95% interval {low}% to {high}%", "95% 置信区间 {low}% 至 {high}%"),
    "total": ("Wrong: {wrong} of {total}.", "共 {total} 张，判错 {wrong} 张。"),
    "too-many": ("Failed: --max-mistakes allows {limit}.", "未通过：--max-mistakes 最多允许 {limit} 张。"),
    "nothing": ("Incomplete: no picture was judged.", "未完成：没有判定任何图片。"),
    "not-all": ("Incomplete: some labelled pictures could not be judged.", "未完成：部分已标注的图片无法判定。"),
}
