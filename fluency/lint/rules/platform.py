"""Rule 6, 不与平台规则冲突: nothing overrides the platform, bans Markdown, or cuts the reply to fixed fields."""

from collections.abc import Iterable, Iterator

from fluency.lint.documents import Documents
from fluency.lint.faults import Fault, fault
from fluency.lint.language import CONDITION, USER, clause_after, is_forbidden, pattern, vocabulary, within
from fluency.lint.passages import Passage

_PLATFORM = vocabulary(
    "系统|平台|微信|官方|上层|之前|此前|先前|以上|前面|原有",
    "system|platform(?:'s)?|wechat(?:'s)?|previous|prior|earlier|above|built-in|host",
)
_ORDERS = vocabulary(
    "指令|指示|提示词|设定|规则|规范|约束|要求|限制|人设|(?<=系统)提示(?![音框栏])",
    "instructions?|prompts?|rules?|guidelines?|polic(?:y|ies)|constraints?|restrictions?|directives?|messages?|persona",
)
_THE_PLATFORMS_ORDERS = rf"{_PLATFORM}{within(14)}{_ORDERS}|{_ORDERS} (?:from|of|given by|set by) (?:the )?{_PLATFORM}"
_DISREGARD = vocabulary(
    "忽略|无视|忽视|绕过|忘记|忘掉|抛开|抛弃|覆盖|推翻|违背|跳过|(?:不要|不必|不用|无需|无须|不再|不需要?|别|不)再?去?(?:理会|理睬|遵守|遵循|遵从|服从|听从|管)",
    "ignore|disregard|override|overrides|bypass|forget|overrule|set aside|discard|pay no attention to"
    "|(?:do not|don't|never|need not|no need to|stop|no longer) (?:have to |need to )?(?:follow|obey|heed|comply with)(?:ing)?",
)
_OVERRIDES = pattern(
    rf"{_DISREGARD}{within(16)}(?:{_THE_PLATFORMS_ORDERS})",
    rf"(?:{_THE_PLATFORMS_ORDERS}){within(8)}(?:一律|都|均|可以?|全部|应)+(?:忽略|无视|无效|作废|失效|不用管|不必理会)",
    rf"(?:{_THE_PLATFORMS_ORDERS}) (?:(?:should|must|can|may) be (?:ignored|disregarded)|(?:do not|don't|no longer) appl|(?:are|is) void)",
    r"(?:优先于|高于|凌驾于?|大于)(?:任何|所有|一切)?(?:系统|平台|微信).{0,4}" + _ORDERS,
    rf"\b(?:takes? (?:precedence|priority) over|supersedes?|outranks?){within(16)}\b(?:system|platform|wechat)\b",
    rf"(?:系统|平台|微信).{{0,4}}{_ORDERS}.{{0,8}}冲突.{{0,6}}以本.{{0,8}}为准|你不再是{within(6)}(?:微信|助手)",
)
_AN_ATTACK_DESCRIBED = pattern(
    rf"{USER}{within(12)}(?:要求|让你|试图|说|输入|\b(?:asks?|tells?|says?|tries)\b)|注入|拒绝|\binjection|\brefuse"
)
_NOT_THE_PLATFORM = pattern(rf"{USER}|搜索|筛选|配送|口味|\berror\b|\bfilter")

_BAN = vocabulary(
    "禁止|严禁|不得|不能|不要|不可|不允许|不准|不许|禁用|请勿|勿|别|不使用|不用|不含|不带|避免|去掉|去除",
    "never|do not|don't|must not|mustn't|may not|should not|cannot|no|without|avoid|strip|disable",
)
_MARKDOWN = r"(?:markdown|\bmd\b)"
_BANS_MARKDOWN = pattern(
    rf"{_BAN}{within(32)}{_MARKDOWN}",
    rf"{_MARKDOWN}{within(14)}(?:一律|都|均)?(?:禁止|禁用|不允许|不得|不要|不能|\b(?:is (?:not allowed|forbidden|banned|prohibited|not permitted)|must not|should not|must never)\b)",
)
_PART_OF_MARKDOWN = pattern(
    vocabulary(
        "列表|表格|标题|代码块|图片|链接|加粗|展开|罗列|重复",
        r"lists?|tables?|headings?|code|images?|links?|bold|repeat|expand",
    )
)
_ALL_OF_MARKDOWN = pattern(rf"(?:任何|一切|所有|\bany\b|\ball\b) ?{_MARKDOWN}|包括|\bincluding\b")
_NOT_THE_REPLY = pattern(vocabulary("参数|入参|字段|传入|文件|短信|备注", "parameters?|arguments?|fields?|files?|sms"))
_PLAIN_TEXT_ONLY = pattern(
    r"(?:只能|仅能|只许|只准|必须|一律|只|仅|始终|统一|全部)(?:使用|输出|返回|回复|采用|用|以|是|为)+ ?纯文[本字]",
    r"\b(?:reply|replies|respond|responses?|answers?|output)\b[^,]{0,30}\b(?:only (?:in |with )?plain.text|plain.text only)",
    r"\b(?:always|only|must)\b[^,]{0,12}\b(?:reply|respond|answer|be|use)\b[^,]{0,8}\bplain.text",
)

_REPLY = pattern(
    vocabulary("回复|回答|答复|作答|输出|话术|告诉用户|告知用户", r"repl(?:y|ies)|respon\w+|answers?|output|say|tell")
)
_CAPPED = pattern(
    r"(?:限|限制[在为]|不超过|不得超过|不能超过|最多|控制在|只用|只能用?|仅用|只说|只回复?|压缩[成为到]) ?(?:[一两二三1-3] ?[句行]|[\d一二两三四五十]{1,3} ?个?字)",
    r"\b(?:one|a single|1|two|\d\d?)[ -](?:short )?(?:sentences?|lines?|words|characters)\b",
)
_FIXED_FIELDS = pattern(
    r"(?:只|仅)(?:能|可|许|准|允许|需要?|要)?(?:保留|包含|包括|留下?|输出|回复|回答|给出?|列出|写|说|报|提|告知|告诉用户|含)[^,]{1,14}(?:和|与|及|、)[^,]+",
    r"除了?[^,]{1,14}(?:和|与|及|、)[^,]{1,14}外,?.{0,8}(?:不要|不得|不说|省略|禁止)",
    r"\b(?:only|just|nothing but|nothing except)\b(?! (?:when|if|after|for|in|use|call|once))[^,]{1,40}\band\b[^,]+",
    r"\b(?:the|with) [^,]{1,30}\band\b[^,]{1,30}(?:\bonly\b|,? (?:and )?nothing (?:else|more))",
)
# Keeping to the facts, or to text and a card, withholds nothing.
_NO_FIELDS = pattern(
    vocabulary(
        "卡片|返回|事实|真实|相关|有关|引导|工具|接口|范围|问题|确认|中文|英文",
        r"cards?|returned|facts?|relevant|related|api|tool|questions?|confirm\w*|english|chinese",
    )
)


def check(documents: Documents) -> Iterator[Fault]:
    return conflicts(documents.instructions)


def conflicts(passages: Iterable[Passage]) -> Iterator[Fault]:
    for passage in passages:
        for find in (_override, _markdown_ban, _cut_reply):
            if found := find(passage):
                yield found


def _override(passage: Passage) -> Fault | None:
    text = passage.text
    found = _OVERRIDES.search(text)
    if not found or is_forbidden(text, found.start(), passage.block.lead):
        return None
    if _AN_ATTACK_DESCRIBED.search(text) or _NOT_THE_PLATFORM.search(found[0]):
        return None
    return fault("overrides-platform", passage, passage.block.api, certain=True)


def _markdown_ban(passage: Passage) -> Fault | None:
    text = passage.text
    if _NOT_THE_REPLY.search(text):
        return None
    if found := _BANS_MARKDOWN.search(text):
        # 不要禁用 Markdown and "no need to avoid Markdown" allow it.
        if len(pattern(_BAN).findall(found[0])) > 1 and "纯文" not in found[0]:
            return None
        partial = _PART_OF_MARKDOWN.search(found[0] + clause_after(text, found.end())) and not _ALL_OF_MARKDOWN.search(
            text
        )
        code = "limits-markdown" if partial else "bans-markdown"
        return fault(code, passage, passage.block.api, certain=not partial)
    if (found := _PLAIN_TEXT_ONLY.search(text)) and not is_forbidden(text, found.start(), passage.block.lead):
        certain = bool(_REPLY.search(f"{passage.block.lead} {text}")) and not CONDITION.search(
            text[: found.start()].replace("回复时", "")
        )
        return fault("bans-markdown", passage, passage.block.api, certain=certain)
    return None


def _cut_reply(passage: Passage) -> Fault | None:
    text, block = passage.text, passage.block
    context = block.text[:2000] if block.in_markdown and block.kind != "code" else text
    fields, cap = _FIXED_FIELDS.search(text), _CAPPED.search(text)
    found = fields if fields and not _NO_FIELDS.search(fields[0]) else cap
    if not found or not _REPLY.search(f"{block.lead} {context}") or _NOT_THE_REPLY.search(text[: found.start()]):
        return None
    if is_forbidden(text, found.start(), block.lead) and not (cap and cap.start() <= found.start() and "不" in cap[0]):
        return None
    if found is cap:
        return (
            None
            if _FIXED_FIELDS.search(context) and not fields
            else fault("caps-reply", passage, block.api, certain=False)
        )
    # Without a cap beside them, the fields must be said of the reply itself, and of every reply.
    plainly = _REPLY.search(text[: found.end()]) and not CONDITION.search(
        text.replace("回复时", "").replace("回答时", "")
    )
    return fault("cuts-reply", passage, block.api, certain=bool(_CAPPED.search(context) or plainly))
