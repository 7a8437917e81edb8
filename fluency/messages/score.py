"""Texts of the whole scorecard."""

from fluency.messages import Texts

TEXTS: Texts = {
    "newer-judgements": (
        "{path} has schema_version {version}, from a newer fluency. Upgrade fluency to read it.",
        "{path} 的 schema_version 为 {version}，来自更新版本的 fluency，请升级后再读取。",
    ),
    "judging": ("Judging", "评判中"),
    # Service delivery
    "empty-reply": ("The reply is empty.", "文字回复为空。"),
    "advice-empty-reply": (
        "Have the API return `content` that the AI can answer from, when it fails too.",
        "让原子接口返回可供 AI 作答的 content，失败时也不例外。",
    ),
    "no-card": ("The reply came with no account card.", "回复没有附带账号卡片。"),
    "advice-no-card": (
        "Give the API a handoff page (_meta.ui.pagePath). If the knowledge base alone answered, mark the turn so.",
        "为原子接口配置 handoff 页面（_meta.ui.pagePath）。若该轮仅由知识库作答，请如实标记。",
    ),
    "missing-page": (
        "The card opens {page}, which app.json does not list.",
        "账号卡片指向 {page}，app.json 中没有该页面。",
    ),
    "advice-missing-page": (
        "Correct the card's path, or add the page to app.json.",
        "修正账号卡片的路径，或把该页面加入 app.json。",
    ),
    "passed-text": ("The reply answers the need.", "文字回复有效解答了用户需求。"),
    "passed-page": ("The page is closely related to the reply.", "页面与文字回复关联性强。"),
    "unhelpful-reply": ("The reply does not answer the need.", "文字回复没有有效解答用户需求。"),
    "advice-unhelpful-reply": (
        "Check that the query reaches the right API, and that its `content` holds what the user asked for.",
        "检查该 Query 是否命中正确的原子接口，以及接口返回的 content 是否包含用户所需的信息。",
    ),
    "unrelated-page": ("The page is not closely related to the reply.", "页面与文字回复关联性不够强。"),
    "advice-unrelated-page": (
        "Hand off to the page that shows what the reply speaks of, and pass its id or filter in the query.",
        "让账号卡片直达回复所说内容的页面，并通过 query 传入对应的 ID 或筛选条件。",
    ),
    "awaiting-judgement": ("Awaits a person's or a model's judgement.", "等待人工或模型评判。"),
    "no-text": (
        "The run lacks this turn's query or reply, so only a person who saw them can judge it.",
        "记录中缺少该轮的 Query 或回复，只能由看过对话的人评判。",
    ),
    "no-screenshot": (
        "The run has no screenshot of this turn's page, so only a person who saw it can judge it.",
        "记录中没有该轮页面的截图，只能由看过页面的人评判。",
    ),
    "platform": ("Not counted: a fault inside WeChat.", "因微信内部原因，不计入得分。"),
    "system": ("Not evaluated because of a system fault.", "因系统原因未评估。"),
    "judge-fault": ("The judge gave no answer: {fault}", "评判模型没有给出结果：{fault}"),
    "advice-judge-fault": (
        "Run it again: answers so far are cached. Or judge the item in `fluency review`.",
        "请重新运行，已有结果会被缓存；也可以用 fluency review 人工评判。",
    ),
    "note-pending": (
        "Items awaiting a judgement: {count}. Set text_valid and page_valid in the run, answer in `fluency review`, "
        "or set up [judge] in fluency.toml.",
        "有 {count} 个检查项等待评判。可在记录中填写 text_valid 和 page_valid，用 fluency review 人工评判，"
        "或在 fluency.toml 中配置 [judge]。",
    ),
    "note-no-turns": (
        "No turn was evaluated. Record each turn's query and reply in run.json or a CSV.",
        "没有可评测的对话轮次。请在 run.json 或 CSV 中记录每轮的 Query 和回复。",
    ),
    "note-all-excluded": (
        "Every item was excluded. Remove the faults that their reasons name, and run again.",
        "所有检查项都未能评估。请按各项给出的原因排除故障后重新运行。",
    ),
    "note-model-judged": (
        "Items judged by {model}: {count}. Its agreement with WeChat's judge is unmeasured.",
        "有 {count} 个检查项由 {model} 评判，它与微信评测的一致程度未经测量。",
    ),
    "note-no-shots": (
        "No screenshot was judged. Add each handoff page's screenshot to the run, or use `fluency capture`.",
        "没有可检测的截图。请为每轮补充 handoff 页面截图，或使用 fluency capture 采集。",
    ),
    # Performance quality
    "document-passed": ("No error under the seven document rules.", "7 项文档质量检测未发现错误。"),
    "document-failed": ("Rule {rule}, {file}:{line}: {message}", "规则 {rule}，{file}:{line}：{message}"),
    "document-missing": ("There is no SKILL.md to check.", "没有可检测的 SKILL.md。"),
    "note-no-skills": (
        "The project has no skill. List its skills under agent.skills in app.json.",
        "项目中没有 SKILL。请在 app.json 的 agent.skills 中声明。",
    ),
    "note-no-project": (
        "Name the mini-program or a skill's folder with --project to get this scored.",
        "用 --project 指定小程序项目或 SKILL 文件夹后才能计分。",
    ),
    # Scenario coverage
    "note-no-features": (
        "Give the mini-program's two top features as [[coverage.features]] in fluency.toml, "
        "each with a name, a weight, and its coverage or its functions.",
        "请在 fluency.toml 中用 [[coverage.features]] 写出核心功能 Top 1 和 Top 2，"
        "每项包含 name、weight，以及 coverage 或 functions。",
    ),
    "note-one-feature": (
        "The score needs two [[coverage.features]] in fluency.toml, and there is one. "
        "If the mini-program has no second feature, give one with weight = 0.",
        "计分需要 fluency.toml 中有两项 [[coverage.features]]，目前只有一项。"
        "若确实没有 Top 2，可添加一项并设 weight = 0。",
    ),
    "lone-skills": (
        "The skills were read without their app.json, so not every skill may have been evaluated. "
        "Scenario coverage means something only when every skill is.",
        "未读取到 app.json，可能没有评测全部 SKILL。只有评测全部 SKILL 时，场景覆盖才具备参考意义。",
    ),
    "skills-not-run": (
        "Not every skill was evaluated: nothing in the run is known to reach {skills}. "
        "Scenario coverage means something only when every skill is.",
        "未评测全部 SKILL：记录中没有用到 {skills} 的用例。只有评测全部 SKILL 时，场景覆盖才具备参考意义。",
    ),
    "skills-unknown": (
        "The run records no API calls or cards, so it may be that not every skill was evaluated. "
        "Scenario coverage means something only when every skill is.",
        "记录中没有接口调用或账号卡片，无法确定是否评测了全部 SKILL。只有评测全部 SKILL 时，场景覆盖才具备参考意义。",
    ),
    "other-app": (
        "The run is of the app {run}, and the project is {project}.",
        "记录的 AppID 是 {run}，而项目的 AppID 是 {project}。",
    ),
    # Spreadsheets
    "csv-encoding": (
        '{path} is not {encoding} text. Save it as "CSV UTF-8", or name its encoding: --encoding gbk for the plain '
        '"CSV" of Excel or WPS on Chinese Windows, --encoding utf-16 for "Unicode Text".',
        "{path} 不是 {encoding} 编码。请另存为「CSV UTF-8」，或指定编码：中文 Windows 上 Excel、WPS 的普通「CSV」"
        "用 --encoding gbk，「Unicode 文本」用 --encoding utf-16。",
    ),
    "csv-unknown-encoding": (
        "There is no encoding {encoding!r}. Usual ones are gbk, utf-16 and cp1252.",
        "没有 {encoding!r} 这种编码，常用的有 gbk、utf-16 和 cp1252。",
    ),
    "csv-workbook": (
        '{path} is a workbook. Use Save As and choose "CSV UTF-8".',
        "{path} 是工作簿文件，请「另存为」并选择「CSV UTF-8」。",
    ),
    "csv-no-header": (
        "{path} has no header row that names a query column (query, 问题) and a reply column (reply, 回复).",
        "{path} 中找不到同时含有问题列（问题、query）和回复列（回复、reply）的表头。",
    ),
    "csv-twice": (
        "{path}, line {line}: the columns {first!r} and {second!r} mean the same. Rename or remove one.",
        "{path} 第 {line} 行：{first!r} 和 {second!r} 两列含义相同，请改名或删除其中一列。",
    ),
    "csv-malformed": (
        "{path}, line {line}: not valid CSV: {error}. Look for an unpaired double quote.",
        "{path} 第 {line} 行：不是有效的 CSV：{error}。请检查是否有未配对的双引号。",
    ),
    "csv-wide-row": (
        "{path}, line {line} has more cells than the header. Put double quotes round a text that holds {delimiter!r}.",
        "{path} 第 {line} 行的单元格比表头多。含有 {delimiter!r} 的文字请用双引号括起来。",
    ),
    "csv-short-row": (
        "{path}, line {line} ends before its reply. Separate its cells with {delimiter!r}.",
        "{path} 第 {line} 行缺少回复列，请用 {delimiter!r} 分隔单元格。",
    ),
    "csv-bad-cell": (
        "{path}, line {line}: {value!r} in the column {column!r} must be {wanted}.",
        "{path} 第 {line} 行：{column!r} 列的 {value!r} 应为{wanted}。",
    ),
    "csv-yes-or-no": ("yes, no or empty", "「是」「否」或留空"),
    "csv-exclusion": ("platform, system or empty", "「平台」「系统」或留空"),
    "csv-number": ("a plain number, such as 1200", "普通数字，如 1200"),
    "csv-turn": ("a whole number that this case has not used", "该用例中未使用过的整数"),
    "csv-file": ("the path of a picture file, not a picture in the cell", "图片文件的路径，而不是单元格内嵌图片"),
    "csv-inside": ("a path inside the CSV's own folder", " CSV 所在文件夹之内的路径"),
    "csv-unread-columns": ("{path}: these columns were not read: {columns}.", "{path}：未读取这些列：{columns}。"),
    "csv-no-turn": (
        "{path}: rows that hold no query were skipped, at line {lines}.",
        "{path}：已跳过没有问题的行：第 {lines} 行。",
    ),
}
