"""What can be wrong with a mini-program project's files."""

from fluency.messages import Texts

TEXTS: Texts = {
    "not-a-project": (
        "{path} has no app.json and no skill (a folder with SKILL.md and mcp.json). "
        "For Taro or uni-app, name the build output.",
        "{path} 中没有 app.json，也没有 SKILL（含 SKILL.md 和 mcp.json 的文件夹）。"
        "Taro 或 uni-app 项目请指定构建产物目录。",
    ),
    "missing-skill": (
        "{path}, line {line}: the skill folder {folder} does not exist.",
        "{path} 第 {line} 行：SKILL 文件夹 {folder} 不存在。",
    ),
    "bad-json": (
        "{path}, line {line}, column {column}: not valid JSON: {error}.",
        "{path} 第 {line} 行第 {column} 列：不是有效的 JSON：{error}。",
    ),
    "json-punctuation": (
        "{path}, line {line}, column {column}: not valid JSON. Type the plain ASCII character in place of {found!r}.",
        "{path} 第 {line} 行第 {column} 列：不是有效的 JSON，请把 {found!r} 改为半角字符。",
    ),
    "json-comment": (
        "{path}, line {line}, column {column}: not valid JSON, which allows no comments.",
        "{path} 第 {line} 行第 {column} 列：不是有效的 JSON，JSON 不允许注释。",
    ),
    "too-deep": (
        "{path}, line {line}: the JSON is nested over {limit} levels deep.",
        "{path} 第 {line} 行：JSON 嵌套超过 {limit} 层。",
    ),
    "not-dict": ("{path}, line {line}: {field} must be an object.", "{path} 第 {line} 行：{field} 必须是对象。"),
    "not-list": ("{path}, line {line}: {field} must be an array.", "{path} 第 {line} 行：{field} 必须是数组。"),
    "not-str": ("{path}, line {line}: {field} must be a string.", "{path} 第 {line} 行：{field} 必须是字符串。"),
    "not-int": ("{path}, line {line}: {field} must be a whole number.", "{path} 第 {line} 行：{field} 必须是整数。"),
    "not-bool": (
        "{path}, line {line}: {field} must be true or false.",
        "{path} 第 {line} 行：{field} 必须是 true 或 false。",
    ),
}
