"""The causes of text items and page items that no picture check gives."""

from fluency.messages import Text
from fluency.values.causes import Cause

HELPFUL_REPLY = Cause(
    "valid",
    "ok",
    name=Text("Helpful reply", "回复有效"),
    reason=Text("The reply answers the need.", "文字回复有效解答了用户需求。"),
)
RELATED_PAGE = Cause(
    "valid",
    "right-page",
    name=Text("Related page", "页面相关"),
    reason=Text("The page is closely related to the reply.", "页面与文字回复关联性强。"),
)
EMPTY_REPLY = Cause(
    "empty-reply",
    "failed",
    name=Text("Empty reply", "回复为空"),
    reason=Text("The reply is empty.", "文字回复为空。"),
    advice=Text(
        "Have the API return `content` that the AI can answer from, when it fails too.",
        "让原子接口返回可供 AI 作答的 content，失败时也不例外。",
    ),
)
UNHELPFUL_REPLY = Cause(
    "unhelpful-reply",
    "failed",
    name=Text("Unhelpful reply", "回复无效"),
    reason=Text("The reply does not answer the need.", "文字回复没有有效解答用户需求。"),
    advice=Text(
        "Check that the query reaches the right API, and that its `content` holds what the user asked for.",
        "检查该 Query 是否命中正确的原子接口，以及接口返回的 content 是否包含用户所需的信息。",
    ),
)
UNRELATED_PAGE = Cause(
    "unrelated-page",
    "wrong-page",
    name=Text("Unrelated page", "页面不相关"),
    reason=Text("The page is not closely related to the reply.", "页面与文字回复关联性不够强。"),
    advice=Text(
        "Hand off to the page that shows what the reply speaks of, and pass its id or filter in the query.",
        "让账号卡片直达回复所说内容的页面，并通过 query 传入对应的 ID 或筛选条件。",
    ),
    defers_to=("wrong-page",),
)
LOOP = Cause(
    "loop",
    "failed",
    name=Text("Endless calls", "反复调用"),
    reason=Text("The model kept calling, and never replied: {error}", "模型反复调用接口，始终没有回复：{error}"),
    advice=Text(
        "Have each result, failures included, say whether to stop, ask the user or call another API.",
        "请让每个返回结果（包括失败）都说明下一步：结束、询问用户，还是调用其他接口。",
    ),
)
UNKNOWN_TOOL = Cause(
    "unknown-tool",
    "failed",
    name=Text("Unknown API", "接口不存在"),
    reason=Text("The model called an API that does not exist: {error}", "模型调用了不存在的原子接口：{error}"),
    advice=Text(
        "Name only APIs of mcp.json in the skill's documents and in results.",
        "技能文档和返回结果中只提及 mcp.json 里已有的原子接口。",
    ),
)
BAD_ARGUMENTS = Cause(
    "bad-arguments",
    "failed",
    name=Text("Invalid arguments", "参数不合法"),
    reason=Text("The model's arguments break the API's schema: {error}", "模型传入的参数不符合接口定义：{error}"),
    advice=Text(
        "Say in each parameter's description what form it has and where its value comes from.",
        "请在每个参数的描述中写明格式和取值来源。",
    ),
)
MISUSES = {cause.code: cause for cause in (LOOP, UNKNOWN_TOOL, BAD_ARGUMENTS)}
AWAITING = Cause(
    "awaiting-judgement",
    "not-evaluated",
    name=Text("Awaits judgement", "等待评判"),
    reason=Text("Awaits a person's or a model's judgement.", "等待人工或模型评判。"),
)
NO_TEXT = Cause(
    "no-text",
    "not-evaluated",
    name=Text("No query or reply", "缺少对话内容"),
    reason=Text(
        "The run lacks this turn's query or reply, so only a person who saw them can judge it.",
        "记录中缺少该轮的 Query 或回复，只能由看过对话的人评判。",
    ),
)
NO_SCREENSHOT = Cause(
    "no-screenshot",
    "not-evaluated",
    name=Text("No screenshot", "没有截图"),
    reason=Text(
        "The run has no screenshot of this turn's page, so only a person who saw it can judge it.",
        "记录中没有该轮页面的截图，只能由看过页面的人评判。",
    ),
)
PLATFORM = Cause(
    "platform",
    "unchecked-page",
    name=Text("Fault inside WeChat", "微信内部原因"),
    reason=Text("Not counted: a fault inside WeChat.", "因微信内部原因，不计入得分。"),
)
SYSTEM = Cause(
    "system",
    "unchecked-page",
    name=Text("System fault", "系统原因"),
    reason=Text("Not evaluated because of a system fault.", "因系统原因未评估。"),
)
EXCLUSIONS = {"platform": PLATFORM, "system": SYSTEM}
