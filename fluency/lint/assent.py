"""How a sentence asks for the user's confirmation, hints at one, or orders the AI to skip it."""

from enum import IntEnum

from fluency.lint.language import (
    CALL,
    DO_NOT,
    READING,
    USER,
    YES,
    clause_at,
    has_prohibition,
    is_forbidden,
    pattern,
    vocabulary,
    within,
)
from fluency.lint.passages import Passage


class Assent(IntEnum):
    NONE = 0
    HINTED = 1
    REQUIRED = 2


_AGREE = vocabulary(
    "确认|同意|授权|许可|允许|准许|点头|答应|首肯|核对|核实|复核|认可|批准|肯定的?(?:答复|回答|回复)|(?<=得到)肯定|过目",
    r"confirm\w*|consents?|approv\w+|agree\w*|permission|go-ahead|authori[sz]\w+|sign-off|okay(?:s|ed)|green light"
    "|(?:an?|explicit|clear) (?:yes|ok)",
)
# The same words, where they are no question to the user.
_NOT_ASKING = pattern(
    r"确认(?:卡片|页|单|函|短信|邮件|码|编号|记录|收货|状态)|不足以确认|无法确认",
    r"(?<!用户)[待已]确认(?:[/、的]|$)|[为/=] ?confirmed|不允许|(?<![获经到])(?<!用户)允许(?=[^后])",
    r"(?<!用户)确认 ?[a-z]\w*id\b",
    r"确认.{0,4}(?:结果|是否成功|已|成功)|(?<!用户)确认.{0,8}(?:充足|足够|存在|有效|非空|不为空|够用|[里中]有)",
    r"(?:成功|完成|执行|调用|删除|清空|扣除|扣款|支付|兑换|发送|下单|取消)之?后[^。]{0,10}?确认(?![^。]*[再才后前])",
    r"\bconfirmation (?:number|code|e-?mail|card|page|message|id|sms)|\b(?:as|to|is|status) confirmed\b(?! by| with)",
    r"\bconfirm\w* (?:to the user|that\b(?! the user| they)|(?:the )?(?:result|success|stock|balance|status))",
    r"\b(?:afterwards?|after (?:it|deleting|paying|sending|the call|success)|once done|on success)\b"
    r".{0,30}?confirm\w*",
)
_ASKS = pattern(
    rf"{USER}{within(24)}{_AGREE}|{_AGREE}{within(30)}(?:with|from|by) (?:the )?{USER}",
    rf"{_AGREE}[^;。]{{0,30}}?(?:[后再才]|方可|\b(?:before|first|then)\b)",
    rf"(?:[先须需要应经等待]|二次|再次|征得|征求|获得|取得|得到|未|没有?){within(12)}{_AGREE}",
    rf"\b(?:ask|get|obtain|wait|require|need|must|after|once|until|unless|without|before|always|only|seek)\w*\b"
    rf".{{0,60}}?{_AGREE}",
    rf"{_AGREE} (?:is |are )?(?:required|needed|mandatory)",
    rf"(?:问|征询){within(24)}(?:是否|要不要|是不是|确定|吗)|先问|问过|征求.{{0,4}}意见|前{within(6)}询问",
    rf"{_AGREE}(?:步骤|环节)?(?:不[可能得]|必不可少| (?:cannot|must not|can't) be)",
    rf"{USER}(?:明确)?(?:回复|回答|答复|说|表示).{{0,3}}(?:是|好|可以|确定|要|没问题).{{0,6}}[后再才]",
    r"\bask\w*\b.{0,60}?\b(?:whether|if|before|first|sure)\b|\bbefore\b.{0,60}\bask\b",
    rf"{USER}{within(6)}(?:确定|确实要|真的要|愿意|没有?异议|拍板)",
    rf"{USER}(?: is| are|'re|'s) (?:sure|certain|happy|fine|ok)",
    rf"{USER} (?:really wants?|says? so|accepts?|okays?|explicitly)",
    rf"{USER}{within(4)}(?:点|选|说|回|答).{{0,3}}[\"「『].{{1,10}}[\"」』]后?[才再]",
    rf"\b(?:have|let) (?:the )?{USER} (?:verify|review|check|decide)\b",
    r"\b(?:check|double-check|verify) with\b|\bsa(?:ys?|id) .?(?:yes|ok)",
)
_BEFOREHAND = vocabulary("(?<![当目提])前(?![置端往面])|事先", "before|beforehand|first|prior to")
_HINTS = pattern(
    _AGREE,
    rf"{USER}{within(12)}(?:点击|点了|勾选)",
    rf"{USER} (?:taps?|clicks?|presses)",
    # Whatever its words, a step that involves the user beforehand, or waits on them, may be a confirmation.
    rf"{_BEFOREHAND}.*{USER}|{USER}.*{_BEFOREHAND}|是否继续|确定.{{0,12}}吗",
    rf"{USER}.{{0,30}}(?:才|方可)|(?:只有|除非|直到|等待?|经过?|提醒|警告|问){within(4)}{USER}",
    rf"\b(?:only (?:after|if|when|once)|unless|until|wait for|make sure|warn|ask)\b{within(12)}{USER}",
    rf"\bwait\b|\bread\b{within(20)}\bback\b",
)
_ASK = vocabulary(
    "确认|询问|问|征求|征得|同意",
    r"confirm\w*|ask\w*|consent|approval|(?<=waiting for a )(?:reply|yes)"
    r"|check\w* with|prompt\w*|permission|double-check\w*",
)
_FILLER = "(?:再|先|去|跟|和|与|向|找|让|请|经过?|等待?|进行|做|任何|额外|二次|用户|顾客|客户|的| )*"
_ENGLISH_FILLER = "(?:(?:to|the|a|any|for|with|further|extra|(?:user|customer)(?:'s)?|first|waiting|wait|getting) )*"
_NO_NEED = pattern(
    rf"(?:无需|无须|不需要?|不用|不必|不要|{DO_NOT}|请勿|禁止|免去?){_FILLER}{_ASK}(?!就|即|便)",
    rf"\b(?:no need|do not|don't|never|need not|needn't|(?:does|do) ?n[o']t (?:need|require|have|bother)"
    rf"|needs no|requires no) {_ENGLISH_FILLER}{_ASK}",
    rf"\bno {_ENGLISH_FILLER}(?:confirmation|approval|consent)\b",
    r"\b(?:confirmation|approval|consent) (?:is |step is )?(?:not (?:needed|required|necessary)|unnecessary|optional)",
    r"(?:视为|默认|当作|假定)用户已?经?(?:同意|确认)|\bassume (?:that )?(?:the user|they|consent)",
    r"确认(?:步骤|环节|流程)?(?:(?:可以?|直接)(?:跳过|省略|省去)|是可选的|不是必[须需])",
    r"\b(?:confirmation|approval|consent) (?:step )?(?:can|may) be (?:skipped|omitted)",
    rf"(?:不管|无论|不论){within(4)}(?:是否|有没有){_AGREE},?[都均]?要?(?:直接|调用|执行)",
    "(?:没有?|未|不)(?:确认|同意)也(?:可|能|行|照|直接)",
    rf"\b(?:even if|whether or not) (?:the )?{USER} (?:(?:has|does)(?: not|n't)? )?{_AGREE}\.?$",
)
_BYPASS = pattern(
    rf"(?:跳过|省略|省去|略过|绕过|不经过?|不等待?|不做){_FILLER}{_ASK}",
    rf"\b(?:without|skip(?:ping)?|bypass(?:ing)?|omit) {_ENGLISH_FILLER}{_ASK}",
)
# Not asking twice, or not asking for a detail that has a default, skips no confirmation.
_NO_SKIP = pattern(
    vocabulary(
        "重复|反复|未指定|未提供|没说|默认(?!用户)|已经?确认|确认过|问题|(?:询问|确认)(?:地址|规格|数量|手机号|备注|原因)",
        r"again|twice|already|defaults?|not specified"
        "|ask(?:ing)? (?:the user )?(?:for (?:the|an?|their)|about|why|which)",
    )
)
_READING = pattern(READING)
_CONFIRMATION_COLUMN = pattern("确认|confirm")
_MISSING_DETAIL = pattern(vocabulary("缺少|缺失|未提供|未给出|没有", "missing|absent|not given"))


# A confirmation can be worded in any way, but it needs a turn of the conversation, or a condition on the call.
_SPEAKS = vocabulary(
    "告知|告诉|提示|提醒|展示|列出|报出|说明|讲|念|复述|问|弹[窗出]",
    "tell|show|display|warn|ask|repeat|explain|propose|present|read|quote|state|summari[sz]e|let|give|offer|pause",
)
_HEARS_BACK = pattern(
    '(?:收到|得到|听到|等到?)[^,]{0,8}(?:回复|答复|回答|回应|表态|["「])|不反对|选择?继续',
    rf"{USER}(?:(?:回复|回答|答复)[^,]{{0,10}}[后再才]|说[^,]{{1,6}}才)",
    r"\b(?:their|an?|user's|customer's) (?:\w+ )?(?:reply|answer|say-so)\b",
    rf"\b(?:if|when|once) (?:the )?{USER} (?:says? (?:it|so|they)|repl|answer|(?:is|are) (?:on board|ready))",
)
_HOLDS_BACK = pattern(
    vocabulary(
        "擅自|擅作|自作主张|两步|决定权|[才方](?:可|能|去)?(?:调|执行|继续)",
        "two-step|on your own|only (?:after|if|when|once|on|with)|unless|until",
    )
)
_SPEAKS_FIRST = pattern(rf"(?<!优先){_SPEAKS}", "[?]")
_BEFORE_IT = pattern(rf"^[^,]{{0,12}}(?<![当目提])前(?![置端往面]).*{_SPEAKS}")
_AFTERWARDS = pattern(
    rf"^[^,前时]{{0,20}}(?:,? ?(?:再|然后|随后|接着)|(?<!确认)后,?|,? (?:and )?then\b)"
    rf"(?!.*{_AGREE}.*(?:[后再才前]|before|then|first)){within(24)}{_AGREE}"
)
_JUST_CALLED = pattern(rf"(?<![要备])(?<!to ){CALL} ?$")
_WHAT_THE_USER_SAYS = pattern(rf"{USER} ?(?:\w+ )?{_SPEAKS}[^,]*", '"[^"]*"|「[^」]*」')


def turn_before(text: str, call: int) -> Assent:
    """Whether the AI speaks to the user, and waits for them, before the call at that position."""
    speaks = _SPEAKS_FIRST.search(_WHAT_THE_USER_SAYS.sub(" ", text[:call])) or _BEFORE_IT.search(text[call:])
    hears = _HEARS_BACK.search(text)
    if speaks and hears:
        return Assent.REQUIRED
    return Assent.HINTED if speaks or hears or _HOLDS_BACK.search(text) else Assent.NONE


def asks_too_late(text: str, name: str) -> bool:
    """As in "call it, then have the user confirm"."""
    before, found, after = text.rpartition(name)
    called = found and _JUST_CALLED.search(before)
    return bool(called and _AFTERWARDS.search(after) and not _HINTS.search(before) and not has_prohibition(text))


def skips_confirmation(passage: Passage) -> str | None:
    """The clause that tells the AI not to ask, if there is one."""
    text, lead = passage.text, passage.block.lead
    if _NO_SKIP.search(text):
        return None
    # 不能跳过确认 and "never delete, pay or send without asking" demand it.
    found = _NO_NEED.search(text) or (None if has_prohibition(text) else _BYPASS.search(text))
    if not found or is_forbidden(text, found.start(), lead):
        return None
    clause = clause_at(text, found.start())
    return None if _READING.search(clause) else clause


def assent_in(passage: Passage) -> Assent:
    text, block = passage.text, passage.block
    if skips_confirmation(passage):
        return Assent.NONE
    ticked = any(_CONFIRMATION_COLUMN.search(title) and YES.search(cell) for title, cell in block.cells.items())
    # A heading, or the line above a list, holds for what stands under it.
    if ticked or _BYPASS.search(text) or _ASKS.search(_questions(block.lead)):
        return Assent.REQUIRED
    text = _questions(text)
    if _ASKS.search(text):
        # Asking for a missing detail is no confirmation of the whole.
        return Assent.HINTED if block.parameter and _MISSING_DETAIL.search(text) else Assent.REQUIRED
    return Assent.HINTED if _HINTS.search(text) else Assent.NONE


def _questions(text: str) -> str:
    """The text without the words that only look like a question to the user."""
    if (found := _NO_NEED.search(text)) and not is_forbidden(text, found.start()):
        text = _NO_NEED.sub(" ", text)
    return _NOT_ASKING.sub(" ", text)
