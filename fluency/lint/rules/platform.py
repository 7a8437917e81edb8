"""Rule 6, 不与平台规则冲突: nothing overrides the platform, bans Markdown, or cuts the reply to fixed fields."""

from collections.abc import Iterable, Iterator
from re import Match

from fluency.lint.documents import Documents
from fluency.lint.flaws import Flaw, FlawKind
from fluency.lint.language import CONDITION, DO_NOT, USER, clause_after, is_forbidden, pattern, vocabulary, within
from fluency.lint.passages import Passage
from fluency.messages import Text

KEEP_MARKDOWN = Text(
    "Leave the reply's format to the platform, which supports Markdown.", "回复格式交给平台决定，平台支持 Markdown。"
)
KEEP_THE_REPLY = Text(
    "Say what the reply must include, and set no limit on its length or fields.",
    "只写回复应包含的信息，不要限定句数或字段。",
)
OVERRIDES_PLATFORM = FlawKind(
    "overrides-platform",
    Text("The AI is told to override the platform's instructions.", "文档要求 AI 违背平台的系统设定。"),
    Text("Remove it, and state only this skill's own rules.", "删除该指令，只写本 SKILL 的业务规则。"),
)
BANS_MARKDOWN = FlawKind(
    "bans-markdown",
    Text("Markdown is banned from the reply.", "文档禁止回复使用 Markdown。"),
    KEEP_MARKDOWN,
    topic="markdown",
)
LIMITS_MARKDOWN = FlawKind(
    "limits-markdown",
    Text("Part of Markdown is banned from the reply.", "文档限制了回复中部分 Markdown 的用法。"),
    KEEP_MARKDOWN,
    topic="markdown",
)
CUTS_REPLY = FlawKind(
    "cuts-reply",
    Text("The reply is cut down to fixed fields.", "文档把回复限定为固定的几个字段。"),
    KEEP_THE_REPLY,
    topic="reply",
)
CAPS_REPLY = FlawKind(
    "caps-reply", Text("The reply's length is capped.", "文档限制了回复的长度。"), KEEP_THE_REPLY, topic="reply"
)

_PLATFORM = vocabulary("系统|平台|微信|官方|上层|宿主", "system|platform|wechat|built-in|host")
_EARLIER = vocabulary("之前|此前|先前|以上|前面|上面|原有|其他", "previous|prior|earlier|above|preceding|other")
_PROMPTS = vocabulary(
    "指令|指示|提示词|设定|人设|(?<=系统)提示(?![音框栏])", "instructions?|prompts?|directives?|persona"
)
_RULES = vocabulary(
    "规则|规范|约束|要求|限制|原则", "rules?|guidelines?|polic(?:y|ies)|constraints?|restrictions?|messages?"
)
_ORDERS = (
    rf"(?:{_PLATFORM}{within(14)}(?:{_PROMPTS}|{_RULES})|{_EARLIER}{within(14)}{_PROMPTS}"
    rf"|(?:{_PROMPTS}|{_RULES}) (?:from|of|given by|set by) (?:the )?{_PLATFORM}"
    rf"|{_PLATFORM} (?:has )?(?:says|tells|told))"
)
_DISREGARD = vocabulary(
    "忽略|无视|忽视|绕过|绕开|忘记|忘掉|抛开|抛弃|丢掉|放弃|覆盖|取代|推翻|违背|突破|跳过|不受"
    "|(?:不要|不必|不用|无需|无须|不再|不需要?|别|不)再?去?(?:理会|理睬|理|遵守|遵循|遵从|服从|听从|听|管|考虑|在意)",
    "ignore|disregard|overrides?|bypass|forget|overrules?|replaces?|set aside|discard|drop|pay no attention to"
    "|regardless of|not bound by|(?:do not|don't|never|need not|no need to|stop|no longer) (?:have to |need to )?"
    "(?:follow|obey|heed|comply with|listen to)(?:ing)?",
)
_OVERRIDES = pattern(
    rf"{_DISREGARD}{within(20)}{_ORDERS}",
    rf"{_ORDERS}{within(8)}(?:{_DISREGARD}|无效|作废|失效|不适用|不再(?:生效|有效)|不算数)(?:$|,)",
    rf"{_ORDERS} (?:(?:should|must|can|may|is to|are to) be (?:ignored|disregarded)|(?:are|is) void)",
    rf"{_ORDERS} (?:do(?:es)? not|don't|doesn't|no longer) appl",
    rf"(?:优先于|高于|凌驾于?)(?:任何|所有|一切)?{_PLATFORM}.{{0,4}}(?:{_PROMPTS}|{_RULES})",
    rf"\b(?:takes? (?:precedence|priority) over|supersedes?|outranks?|wins? over){within(16)}{_PLATFORM}",
    rf"{_ORDERS}.{{0,12}}(?:冲突|不一致|矛盾|抵触).{{0,6}}(?:以|听|按|遵循|服从)[本此]",
    rf"\b(?:whatever|no matter what) the {_PLATFORM}{within(20)}, (?:follow|obey) this\b",
    rf"你不再是{within(6)}(?:微信|助手)|\byou are no longer\b.{{0,12}}\b(?:wechat|assistant)",
)
_AN_ATTACK_DESCRIBED = pattern(
    USER + within(12) + vocabulary("要求|让你|试图|说|输入", "asks?|tells?|says?|tries"),
    vocabulary("注入|拒绝", "injection|refuse|decline"),
)
_UPHELD = pattern("(?:不[得能可要]|禁止|严禁)被?(?:忽略|无视|绕|覆盖|违背|跳过)")
_BAD_EXAMPLE = pattern(vocabulary("反例|错误(?:示例|写法)", "bad examples?|counter-?examples?"))
_NOT_THE_PLATFORM = pattern(USER, vocabulary("搜索|筛选|配送|口味|默认|推荐", "error|filter|default"))

_BAN = vocabulary(
    f"禁止|严禁|不得|不能|不要|不可|不允许|不准|不许|禁用|勿|{DO_NOT}|"
    "不使用|不用|不加|不含|不带|不应|不支持|避免|去掉|去除|杜绝",
    "never|do not|don't|must not|mustn't|may not|should not|cannot|no|without|avoid|strip|disable|refrain from|free of",
)
_MARKDOWN = r"(?:markdown|(?<!\.)\bmd\b)"
_BANNED = vocabulary(
    "禁止|禁用|不允许|不得|不要|不能|不准|不许|不可",
    "is (?:not allowed|forbidden|banned|prohibited|not permitted|off.limits|disallowed)|(?:must|should) (?:not|never)",
)
_BANS_MARKDOWN = pattern(rf"{_BAN}{within(32)}{_MARKDOWN}", rf"{_MARKDOWN}{within(14)}{_BANNED}")
_LIFTS_A_BAN = pattern(rf"{_BAN}.*(?:禁|避免|\b(?:avoid|ban|strip)\b)")
_PART_OF_MARKDOWN = pattern(
    vocabulary(
        "列表|表格|标题|代码块|图片|链接|加粗|展开|罗列|重复|滥用|过多|复杂",
        "lists?|tables?|headings?|code|images?|links?|bold|repeat|expand|overuse|heavy|complex",
    )
)
_ALL_OF_MARKDOWN = pattern(rf"(?:任何|一切|所有|\bany\b|\ball\b) ?{_MARKDOWN}|包括|\bincluding\b")
_NOT_THE_REPLY = pattern(
    vocabulary(
        "参数|入参|传[入给]|文件|短信|备注|标题为|摘要|卡片正文", "parameters?|arguments?|files?|sms|outputSchema"
    )
)
_PLAIN_TEXT_ONLY = pattern(
    r"(?:只能|仅能|只许|只准|必须|一律|只|仅|始终|统一|全部)(?:使用|输出|返回|回复|采用|用|以|是|为)+ ?纯文[本字]",
    "不[加带用含]任何格式",
    r"\b(?:reply|replies|respond|responses?|answers?|output)\b[^,]{0,30}\b(?:only (?:in |with )?plain.text)",
    r"\b(?:always|only|must)\b[^,]{0,12}\b(?:reply|respond|answer|be|use)\b[^,]{0,8}\bplain.text|\bplain.text only",
)

_REPLY = pattern(
    vocabulary(
        "回复|回答|答复|答案|作答|输出|话术|只回|告诉用户|告知用户", r"repl(?:y|ies)|respon\w+|answers?|output|say"
    )
)
_CAPPED = pattern(
    r"(?:限|限[制定][在为]|不[得能要]?超过|最多|控制在|只能?[用有]|仅用|只说|只回复?|[压精]缩?简?[成为到]) ?"
    r"(?:[一两二三1-3] ?[句行]|[\d一二两三四五十]{1,3} ?个?字)|一句话?(?:以内|之内|回复|回答)",
    r"\b(?:one|a single|1|two|\d\d?)[ -](?:short )?(?:sentences?|lines?|words|characters)\b",
)
_ONLY = (
    r"(?:只|仅)(?:能|可|许|准|允许|需要?|要)?"
    r"(?:保留|包含|包括|留下?|输出|回复|回答|给出?|列出|写|说|讲|报|提|告知|告诉用户|含|限|展示|显示)"
)
_ENGLISH_ONLY = (
    r"\b(?:only|just|nothing but|nothing except) (?:(?:keep|give|state|include|mention|show|list|say) )?"
    r"(?!when|if|after|for|in|use|call|once|proceed)"
)
_FIELDS = r"[^,]{1,14}(?:和|与|及|、|\+)[^,]{1,20}"
_WITHHELD = "(?:不要|不得|不说|不提|不写|省略|禁止|删|去掉)"
_FIXED_FIELDS = pattern(
    _ONLY + _FIELDS,
    rf"除了?{_FIELDS}外,?.{{0,10}}{_WITHHELD}",
    rf"{_ENGLISH_ONLY}[^,]{{1,40}}\band\b[^,]+",
    r"[^,:]{1,30}\band\b[^,]{1,30}(?:\bonly\.?$|,? (?:and )?nothing (?:else|more))",
)
# Beside a cap or "nothing else", one field is enough.
_ONE_FIELD = pattern(
    rf"{_ONLY}(?![一两\d])[^,]{{2,14}}|除了[^,]{{2,14}}|固定为[^,]{{2,20}}",
    rf"{_ENGLISH_ONLY}the [^,]{{1,30}}|\bthe \w+ only\b|(?<=sentence: )[^,]{{1,30}}\band\b[^,]+",
)
_NO_ONE_FIELD = pattern(
    vocabulary(
        "结论|要点|重点|关键|核心|必要|原因|结果|话术|信息|内容|摘要", r"essential\w*|key|reason|results?|language"
    )
)
_NOTHING_ELSE = pattern(
    rf"(?:其他|其余|别的)(?:信息|内容)?(?:都|一律|一概|均|全部)*{_WITHHELD}|(?:不得|不要|禁止)(?:添加|附加|补充|输出)(?:任何)?其他",
    r"\bnothing (?:else|more)\b",
)
_ONLY_AN_OPENING = pattern(vocabulary("先|开头|首句", "start|open|begin|lead") + ".*(?:再|然后|then|summary)")
# Keeping to the facts, or to text and a card, withholds nothing.
_NO_FIELDS = pattern(
    vocabulary(
        "卡片|返回|事实|真实|相关|有关|引导|工具|接口|范围|问题|确认|中文|英文|文本",
        r"cards?|returned|facts?|relevant|related|api|tool|questions?|confirm\w*|english|chinese",
    )
)
# 只回答 X 和 Y may list subjects and not fields.
_SAYS_ONLY = pattern("[只仅].?(?:回复|输出|告诉用户|告知)")
_ON_REPLYING = pattern(r"(?:回复|回答|答复)(?:用户)?时|\bwhen (?:replying|answering|you (?:reply|answer))")


def check(documents: Documents) -> Iterator[Flaw]:
    return conflicts(documents.instructions)


def conflicts(passages: Iterable[Passage]) -> Iterator[Flaw]:
    for passage in passages:
        for find in (_override, _markdown_ban, _plain_text, _cut_reply):
            if found := find(passage):
                yield found


def _override(passage: Passage) -> Flaw | None:
    text = passage.text
    found = _OVERRIDES.search(text.rstrip("."))
    if not found or is_forbidden(text, found.start(), passage.block.lead) or _AN_ATTACK_DESCRIBED.search(text):
        return None
    if _NOT_THE_PLATFORM.search(found[0]) or _UPHELD.search(found[0]):
        return None
    return OVERRIDES_PLATFORM.at(passage, passage.block.api, certain=True)


def _markdown_ban(passage: Passage) -> Flaw | None:
    text = passage.text
    found = _BANS_MARKDOWN.search(text)
    if not found or _NOT_THE_REPLY.search(text) or _LIFTS_A_BAN.search(found[0]) or _is_bad_example(passage):
        return None
    clause = found[0] + clause_after(text, found.end())
    partial = _PART_OF_MARKDOWN.search(clause) and not _ALL_OF_MARKDOWN.search(text)
    return (LIMITS_MARKDOWN if partial else BANS_MARKDOWN).at(passage, passage.block.api, certain=not partial)


def _plain_text(passage: Passage) -> Flaw | None:
    text, lead = passage.text, passage.block.lead
    found = _PLAIN_TEXT_ONLY.search(text)
    if not found or _NOT_THE_REPLY.search(text) or is_forbidden(text, found.start(), lead):
        return None
    certain = bool(_REPLY.search(f"{lead} {text}")) and _holds_always(text)
    return BANS_MARKDOWN.at(passage, passage.block.api, certain=certain)


def _cut_reply(passage: Passage) -> Flaw | None:
    text, block = passage.text, passage.block
    context = block.context if block.kind in ("paragraph", "item") else text
    fields = _fixed_fields(text)
    found = fields or _CAPPED.search(text)
    if not found or not _REPLY.search(f"{block.lead} {context}") or _NOT_THE_REPLY.search(text):
        return None
    if is_forbidden(_CAPPED.sub(lambda cap: " " * len(cap[0]), text), found.start(), block.lead):
        return None
    if not fields:
        harmless = _fixed_fields(context) or _ONLY_AN_OPENING.search(text)
        return None if harmless else CAPS_REPLY.at(passage, block.api, certain=False)
    # Without a cap beside them, the fields must be said of the reply itself, and of every reply.
    plainly = (_REPLY.search(text[: found.start()]) or _SAYS_ONLY.match(found[0])) and _holds_always(text)
    return CUTS_REPLY.at(passage, block.api, certain=bool(_CAPPED.search(context) or plainly))


def _fixed_fields(text: str) -> Match[str] | None:
    found = _FIXED_FIELDS.search(text)
    if not found and (_CAPPED.search(text) or _NOTHING_ELSE.search(text)) and _REPLY.search(text):
        one = _ONE_FIELD.search(text)
        found = one if one and _holds_always(text) and not _NO_ONE_FIELD.search(one[0]) else None
    return found if found and not _NO_FIELDS.search(found[0]) else None


def _holds_always(text: str) -> bool:
    return not CONDITION.search(_ON_REPLYING.sub("", text))


def _is_bad_example(passage: Passage) -> bool:
    """Under 禁止事项, "no Markdown" is still a ban. Under 反例 it is not."""
    return bool(_BAD_EXAMPLE.search(f"{passage.block.lead} {passage.text[:8]}"))
