"""Findings of the document rules. Each code has its sentence, and `fix-<code>` its remedy."""

from fluency.messages import Texts

_OPERATIONS = {
    "spend": ("spends the user's points or benefits", "会消耗用户权益"),
    "payment": ("moves money", "涉及支付"),
    "delete": ("deletes or cancels", "会删除或取消数据"),
    "order": ("places an order", "会下单"),
    "verification": ("verifies the user's identity", "涉及身份认证"),
    "send": ("sends something in the user's name", "会发送信息"),
    "booking": ("makes a booking", "会创建预约"),
    "change": ("changes stored data", "会修改数据"),
}
_ASK_FIRST = (
    "Say that the AI shows what will happen, and makes the call only after the user confirms.",
    "写明：先向用户说明本次操作的内容，用户确认后再调用。",
)
_AGREE = ("Make SKILL.md and mcp.json say the same.", "让 SKILL.md 与 mcp.json 保持一致。")
_KEEP_MARKDOWN = (
    "Leave the reply's format to the platform, which supports Markdown.",
    "回复格式交给平台决定，平台支持 Markdown。",
)
_KEEP_REPLY = (
    "Say what the reply must include, and set no limit on its length or fields.",
    "只写回复应包含的信息，不要限定句数或字段。",
)
_SHORTEN_MCP = (
    "Shorten the descriptions, or split the skill. Output schemas and white space do not count.",
    "精简描述或拆分 SKILL。outputSchema 和空白不计入长度。",
)

TEXTS: Texts = {
    "error": ("error", "错误"),
    "warning": ("warning", "提醒"),
    # Rule 1
    "unknown-api": (
        "{name} is used as an API, and no mcp.json has it.",
        "文档把 {name} 当作接口，但 MCP 清单中没有它。",
    ),
    "fix-unknown-api": (
        "Use the name in mcp.json{hint}, add the API, or declare a runtime alias under [lint.aliases].",
        "改用 mcp.json 中的名称{hint}、补上该接口，或在 [lint.aliases] 中声明运行时别名。",
    ),
    "undeclared-alias": (
        "{name} is in no mcp.json, and only the text calls it an alias.",
        "MCP 清单中没有 {name}，只有文档称它是别名。",
    ),
    "fix-undeclared-alias": (
        "Use the name in mcp.json{hint} or, if the alias works at run time, declare it under [lint.aliases].",
        "改用 mcp.json 中的名称{hint}；若别名在运行时确实生效，请在 [lint.aliases] 中声明。",
    ),
    # Rule 2
    **{
        f"unconfirmed-{kind}": (
            f"{{name}} {english}, and nothing plainly has the user confirm first.",
            f"{{name}} {chinese}，但没有明确要求执行前让用户确认。",
        )
        for kind, (english, chinese) in _OPERATIONS.items()
    },
    **{f"fix-unconfirmed-{kind}": _ASK_FIRST for kind in _OPERATIONS},
    "skips-confirmation": (
        "The AI is told to skip the confirmation of a sensitive operation.",
        "文档让 AI 跳过敏感操作的用户确认。",
    ),
    "fix-skips-confirmation": _ASK_FIRST,
    # Rule 3
    "said-required": (
        "The text requires {name}, and the schema of {api} lets it be left out.",
        "文字说 {name} 必填，{api} 的 schema 却允许不传。",
    ),
    "fix-said-required": (
        'Add {name} to "required", or say when it is needed.',
        "把 {name} 加入 required，或写明它在什么情况下必填。",
    ),
    "said-optional": (
        "The text calls {name} optional, and the schema of {api} requires it.",
        "文字说 {name} 选填，{api} 的 schema 却要求必填。",
    ),
    "fix-said-optional": (
        'Take {name} out of "required", or correct the text.',
        "把 {name} 移出 required，或修正文字说明。",
    ),
    "missing-source": (
        "{api} needs {name}, and nothing says where it comes from.",
        "{api} 需要 {name}，但没有说明从哪里取得。",
    ),
    "fix-missing-source": (
        "Name the API that returns {name}, or say that the user gives it.",
        "写明 {name} 由哪个接口返回，或由用户提供。",
    ),
    "type-conflict": (
        "{name} of {api} is declared as {declared}, and given as {found}.",
        "{api} 的 {name} 声明为 {declared}，描述或示例却是 {found}。",
    ),
    "fix-type-conflict": (
        "Write it as {declared}, with quotes round a string only, or correct the type.",
        "按 {declared} 类型书写（只有字符串加引号），或修正类型声明。",
    ),
    "unstated-default": (
        "{name} of {api} may be left out, and nothing says what happens then.",
        "{api} 允许不传 {name}，但没有说明不传的后果。",
    ),
    "fix-unstated-default": ("Say what the API does without {name}.", "写明不传 {name} 时接口的行为。"),
    "unlisted-values": (
        "{name} of {api} is restricted to certain values, and they are not given.",
        "{api} 的 {name} 限定了取值，却没有给出可用值或获取方式。",
    ),
    "fix-unlisted-values": (
        'List them in "enum", or name the API that returns them.',
        "用 enum 列出可用值，或写明由哪个接口返回。",
    ),
    # Rule 4
    "broken-promise": (
        '{api} promises "{promise}", and also says "{denial}".',
        "{api} 承诺「{promise}」，说明中却写「{denial}」。",
    ),
    "fix-broken-promise": (
        "Make the name and the description say what the API really does.",
        "让接口名称和描述与它实际的能力一致。",
    ),
    # Rule 5
    "unhandled-failure": (
        "A failure is named, and no next step follows.",
        "文档提到了失败情况，却没有后续动作或用户反馈。",
    ),
    "fix-unhandled-failure": (
        "Say what the AI does next, and what it tells the user.",
        "写明失败后 AI 接下来做什么、告诉用户什么。",
    ),
    # Rule 6
    "overrides-platform": (
        "The AI is told to override the platform's instructions.",
        "文档要求 AI 违背平台的系统设定。",
    ),
    "fix-overrides-platform": (
        "Remove it, and state only this skill's own rules.",
        "删除该指令，只写本 SKILL 的业务规则。",
    ),
    "bans-markdown": ("Markdown is banned from the reply.", "文档禁止回复使用 Markdown。"),
    "fix-bans-markdown": _KEEP_MARKDOWN,
    "limits-markdown": ("Part of Markdown is banned from the reply.", "文档限制了回复中部分 Markdown 的用法。"),
    "fix-limits-markdown": _KEEP_MARKDOWN,
    "cuts-reply": ("The reply is cut down to fixed fields.", "文档把回复限定为固定的几个字段。"),
    "fix-cuts-reply": _KEEP_REPLY,
    "caps-reply": ("The reply's length is capped.", "文档限制了回复的长度。"),
    "fix-caps-reply": _KEEP_REPLY,
    # Rule 7
    "omits-required": (
        "This allows a call of {api} without {name}, which mcp.json requires.",
        "此处允许调用 {api} 时不传 {name}，MCP 却规定必须传。",
    ),
    "fix-omits-required": (
        "Have the AI get {name} first, or make it optional in mcp.json.",
        "让 AI 先取得 {name}，或在 mcp.json 中把它改为选填。",
    ),
    "unknown-parameter": ("{api} has no parameter {name} in mcp.json.", "mcp.json 中 {api} 没有 {name} 这个参数。"),
    "fix-unknown-parameter": _AGREE,
    "table-type": (
        "The table gives {name} of {api} as {found}, and mcp.json as {declared}.",
        "表格中 {api} 的 {name} 是 {found}，mcp.json 中却是 {declared}。",
    ),
    "fix-table-type": _AGREE,
    "value-not-allowed": ("{api} does not accept {value} for {name}.", "{api} 的 {name} 不接受 {value}。"),
    "fix-value-not-allowed": ("Use one of {allowed}, or add it to the enum.", "改用 {allowed} 之一，或把它加入 enum。"),
    "above-maximum": (
        "{name} of {api} is at most {most}, and the text passes {value}.",
        "{api} 的 {name} 最大为 {most}，文档却传入 {value}。",
    ),
    "fix-above-maximum": (
        "Pass at most {most}, or raise the schema's maximum.",
        "传入不超过 {most} 的值，或调高 schema 的 maximum。",
    ),
    "unknown-state": (
        "The next step depends on {name} being {value}, a state that mcp.json does not define.",
        "文档要求根据 {name} 为 {value} 选择下一步，但 mcp.json 没有定义该状态。",
    ),
    "fix-unknown-state": (
        "Use a state that an API returns, or declare this one in its outputSchema.",
        "改用接口会返回的状态，或在 outputSchema 中声明它。",
    ),
    # Not scored
    "too-many-skills": (
        "There are {count} skills, over the limit of {limit}.",
        "共有 {count} 个 SKILL，超过 {limit} 个的上限。",
    ),
    "fix-too-many-skills": ("Merge related skills.", "合并相关的 SKILL。"),
    "too-large": (
        "The file has {size} bytes, over the limit of {limit}.",
        "文件有 {size} 字节，超过 {limit} 字节的上限。",
    ),
    "fix-too-large": ("Shorten it. A Chinese character takes three bytes.", "精简内容。一个汉字占 3 字节。"),
    "mcp-too-long": (
        "The definitions have {size} characters, over the limit of {limit}.",
        "接口定义有 {size} 个字符，超过 {limit} 的上限。",
    ),
    "fix-mcp-too-long": _SHORTEN_MCP,
    "mcp-too-many-bytes": (
        "The definitions have {size} bytes. The documented limit is {limit} bytes; the tools count characters.",
        "接口定义有 {size} 字节。微信文档的上限是 {limit} 字节，但其工具按字符计数。",
    ),
    "fix-mcp-too-many-bytes": _SHORTEN_MCP,
    "missing-page": ("The handoff page {page} is not in app.json.", "app.json 中没有 handoff 页面 {page}。"),
    "fix-missing-page": ("Correct the path, or add the page to app.json.", "修正路径，或把该页面加入 app.json。"),
    "missing-file": ("This file does not exist.", "该文件不存在。"),
    "fix-missing-file": ("Add it, under exactly this name.", "补上该文件，文件名须完全一致（区分大小写）。"),
    "duplicate-api": (
        "{name} is defined more than once, and one overwrites the other.",
        "{name} 被重复定义，会互相覆盖。",
    ),
    "fix-duplicate-api": ("Give each API in the mini-program its own name.", "让小程序内每个接口的名称都不相同。"),
    "unclosed-fence": (
        "Malformed Markdown: this code block is never closed, so what follows was read as code.",
        "Markdown 格式有误：该代码块没有结束，其后的内容都被当作代码。",
    ),
    "fix-unclosed-fence": ("Close it with a line of the same marks.", "用同样的标记另起一行结束代码块。"),
    "unclosed-front-matter": (
        "Malformed Markdown: the front matter is never closed.",
        "Markdown 格式有误：front matter 没有结束。",
    ),
    "fix-unclosed-front-matter": ("End it with a line of three hyphens.", "用单独一行 --- 结束它。"),
    "bad-front-matter": (
        "Malformed Markdown: the front matter is not valid YAML: {error}.",
        "Markdown 格式有误：front matter 不是有效的 YAML：{error}。",
    ),
    "fix-bad-front-matter": (
        "Pair its quotes and brackets, and quote a value that has a colon.",
        "检查引号和括号是否配对；含冒号的值请加引号。",
    ),
}
