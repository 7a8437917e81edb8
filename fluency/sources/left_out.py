"""Why something under the user's paths was left out of a run. Each cause is counted in the report."""

from typing import Literal

from fluency.messages import Text

LeftOutCause = Literal[
    "thumbnail",
    "template",
    "report-asset",
    "crop",
    "copy",
    "unlisted",
    "trace",
    "attached-video",
    "not-read",
    "outside-table",
    "older-run",
    "not-included",
    "excluded",
    "not-handoff",
]

LEFT_OUT: dict[LeftOutCause, Text] = {
    "thumbnail": Text("thumbnails of other screenshots", "其他截图的缩略图"),
    "template": Text("Airtest's match templates", "Airtest 的匹配模板"),
    "report-asset": Text("a report's own icons and pictures", "报告自带的图标和图片"),
    "crop": Text("crops of one element, not whole screens", "单个元素的局部截图，不是整屏"),
    "copy": Text("second copies of a screenshot that is judged", "已检测截图的副本"),
    "unlisted": Text("pictures beside a run.json that does not list them", "与 run.json 同目录但未在其中列出的图片"),
    "trace": Text("Playwright's traces", "Playwright 的 trace 文件"),
    "attached-video": Text("videos of whole tests, which a test tool attached", "测试工具附带的整段测试录屏"),
    "not-read": Text("files that may hold screenshots, and were not read", "可能含有截图但未读取的文件"),
    "outside-table": Text("a workbook's pictures that are no turn's screenshot", "工作簿中不属于任何一轮的图片"),
    "older-run": Text("from older runs (--latest)", "来自较早的运行（--latest）"),
    "not-included": Text("not matched by --include", "未被 --include 选中"),
    "excluded": Text("matched by --exclude", "被 --exclude 排除"),
    "not-handoff": Text("not handoff pages of the project (--project)", "不是该项目的 handoff 页面（--project）"),
}
