"""Finding screenshots, and choosing among them."""

from fluency.messages import Texts

TEXTS: Texts = {
    "two-drives": (
        "The paths lie on different drives. Check each drive's by itself.",
        "这些路径位于不同的磁盘，请分别检测。",
    ),
    "not-a-run": (
        "{error} It was passed over, and any pictures beside it are judged as plain screenshots.",
        "{error}已跳过该文件，同目录的图片按普通截图检测。",
    ),
    "unknown-exclusion": (
        '{path}: "{value}" is not a known value of excluded, and counts as "system".',
        "{path}：excluded 的值“{value}”未知，按“system”处理。",
    ),
    "damaged": (
        "{tool}'s {path} is damaged. Pictures that it no longer describes are judged as plain screenshots.",
        "{tool} 的 {path} 已损坏，其中无法读出的图片按普通截图检测。",
    ),
    "no-result": (
        "Minium left no result file in {path}. Its pictures are judged as plain screenshots.",
        "{path} 中没有 Minium 的结果文件，其中的图片按普通截图检测。",
    ),
    "unreadable-folder": (
        "Cannot read the folder {path}: {error}. Nothing in it was judged.",
        "无法读取文件夹 {path}：{error}。其中的内容未检测。",
    ),
    "several-runs": (
        "The path holds several runs, and all were judged. Add --latest to keep only the newest.",
        "该路径下有多次运行，已全部检测。加上 --latest 可只保留最新一次。",
    ),
    "unmatched": (
        '{flag} "{pattern}" matches nothing. It must be a whole name or route; "*{pattern}*" matches a part of one.',
        "{flag}“{pattern}”没有匹配项。须填写完整的名称或页面路径；匹配其中一部分请写“*{pattern}*”。",
    ),
    "no-handoff-pages": (
        "{path} declares no handoff page, so --project would leave out every page.",
        "{path} 没有声明任何 handoff 页面，--project 会排除所有页面。",
    ),
    "no-route": (
        "Screenshots with no recorded route, which --project kept: {count}.",
        "有 {count} 张截图没有记录页面路径，--project 已将其保留。",
    ),
    "counted": ("{reason}: {count}", "{reason}：{count} 张"),
    "left-thumbnail": ("thumbnails of other screenshots", "其他截图的缩略图"),
    "left-template": ("Airtest's match templates", "Airtest 的匹配模板"),
    "left-report-asset": ("a report's own icons and pictures", "报告自带的图标和图片"),
    "left-crop": ("crops of one element, not whole screens", "单个元素的局部截图，不是整屏"),
    "left-copy": ("second copies of a screenshot that is judged", "已检测截图的副本"),
    "left-unlisted": ("pictures beside a run.json that does not list them", "与 run.json 同目录但未在其中列出的图片"),
    "left-older-run": ("from older runs (--latest)", "来自较早的运行（--latest）"),
    "left-not-included": ("not matched by --include", "未被 --include 选中"),
    "left-excluded": ("matched by --exclude", "被 --exclude 排除"),
    "left-not-handoff": ("not handoff pages of the project (--project)", "不是该项目的 handoff 页面（--project）"),
}
