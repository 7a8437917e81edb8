"""Finding screenshots, and choosing among them."""

from fluency.messages import Texts

TEXTS: Texts = {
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
