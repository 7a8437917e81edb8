"""What can be wrong with a field of a run or a plan."""

from fluency.messages import Texts

TEXTS: Texts = {
    "in-file": ("{path}: {field} {problem}.", "{path}：{field} {problem}。"),
    "in-case": ("{path}: case {case}: {field} {problem}.", "{path}：用例 {case}：{field} {problem}。"),
    "whole": ("its content", "其内容"),
    "newer": (
        "{path} has schema_version {found}, and this release reads up to {known}. Upgrade fluency.",
        "{path} 的 schema_version 为 {found}，当前版本最高支持 {known}，请升级 fluency。",
    ),
    "required": ("is required", "为必填项"),
    "empty": ("must not be empty", "不能为空"),
    "empty-text": (
        "must not be empty (in YAML, quote a value that starts with #)",
        "不能为空（在 YAML 中，以 # 开头的值须加引号）",
    ),
    "too-many": ("may hold {max_length} at most", "最多 {max_length} 项"),
    "not-text": ("must be text", "须为文本"),
    "not-whole": ("must be a whole number", "须为整数"),
    "not-number": ("must be a number", "须为数字"),
    "not-boolean": ("must be true or false", "须为 true 或 false"),
    "not-list": ("must be a list", "须为列表"),
    "not-object": ("must be an object with named fields", "须为带字段名的对象"),
    "too-low": ("must be {ge} or more", "不能小于 {ge}"),
    "too-high": ("must be {le} or less", "不能大于 {le}"),
    "wrong": ("is wrong: {error}", "有误：{error}"),
    "repeated": ("is used by an earlier case", "与前面的用例重复"),
    "outside": (
        'must be a relative path inside the run\'s folder, not "{value}"',
        "须为运行目录内的相对路径，不能是“{value}”",
    ),
    "misspelt": ("is unknown; the nearest field is {guess}", "不是已知字段，最接近的是 {guess}"),
    "ignored": ("is unknown, and was ignored", "不是已知字段，已忽略"),
    "not-url": ('must start with http:// or https://, not "{value}"', "须以 http:// 或 https:// 开头，不能是“{value}”"),
    "needs-base": (
        "is a path, so the plan needs base_url or serve (or use --driver devtools)",
        "是一个路径，因此计划中须有 base_url 或 serve（或改用 --driver devtools）",
    ),
    "both-bases": ("cannot stand beside base_url; keep one of them", "不能与 base_url 同时使用，请只保留一个"),
    "not-folder": ("names {value}, which is no folder", "指向的 {value} 不是文件夹"),
    "not-route": (
        'must be a page route such as /pages/order/list for DevTools, not "{value}"',
        "在开发者工具中须为 /pages/order/list 这样的页面路径，不能是“{value}”",
    ),
    "no-click": (
        "needs the browser driver: DevTools has no chat in which to click a card. Put the page's route in open",
        "仅适用于浏览器：开发者工具中没有可点击卡片的对话，请在 open 中直接填写页面路径",
    ),
}
