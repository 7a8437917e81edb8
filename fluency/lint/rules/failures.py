"""Rule 5, 不遗漏失败后的处理和反馈: a failure that the documents name has a next step. Silence is no fault."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from fluency.lint.documents import Documents
from fluency.lint.flaws import Flaw, FlawKind
from fluency.lint.language import USER, is_forbidden, pattern, vocabulary, within
from fluency.lint.operations import only_reads
from fluency.lint.passages import Block, Passage
from fluency.messages import Text

UNHANDLED_FAILURE = FlawKind(
    "unhandled-failure",
    Text("A failure is named, and no next step follows.", "文档提到了失败情况，却没有后续动作或用户反馈。"),
    Text("Say what the AI does next, and what it tells the user.", "写明失败后 AI 接下来做什么、告诉用户什么。"),
)

_FAILS = vocabulary(
    "失败|出错|报错|异常|超时|不成功|未成功|没有?成功|被拒绝?|被驳回|[不未没]通过|不足|发生错误|出现错误",
    r"fail\w*|unsuccessful|rejected|refused|declined|times? out|goes wrong|is down|errors? (?:occurs?|happens?|out)"
    "|on error|does(?: not|n't) (?:succeed|go through)",
)
_FAILURE = pattern(_FAILS)
_ERROR_FIELD = pattern(
    r"错误(?:码|代码|编码|字段)|失败码|状态码|\berr(?:or)?[_ ]?(?:codes?|no|msg|message|field)\b",
    r"\bfail(?:ure)?[_ ]?(?:code|reason)\b|\bcode ?[=:为]|\bisError ?[=:为] ?true|\bsuccess ?[=:为] ?false",
    r"(?:返回|\breturns?) (?:an? |the )?(?:code|error)\b|\berror \d+|(?-i:\b[A-Z]+(?:_[A-Z]+)+\b|\bE\d{3,}\b)",
)
_ANY_ERROR = pattern(_FAILS, _ERROR_FIELD.pattern, vocabulary("错误", "errors?"))
_LIST_OF_ERRORS = pattern(r"错误(?:码|代码)|\berror ?codes?\b")
_OPENS_A_LIST_OF_ERRORS = pattern(r"(?:^|\| )(?:(?:可能的)?错误(?:码|代码)?|(?:possible )?error(?:s| codes)): ?\w")
_A_RECORDS_STATUS = pattern(r"(?:状态(?!码)|\bstatus\b(?! code))[^,]{0,4}(?-i:[A-Z_、/ ]{4,})")
_AS_A_CASE = pattern(
    rf"{_FAILS}(?:时|后|则|会|的话|的情况|返回| ?[→:,]| ?->)|(?:可能|会)(?:失败|出错)|返回(?:错误|失败)",
    rf"\b(?:if|when|on|upon|in case of|should|may|can|could)\b{within(50)}{_FAILS}",
)
_NEXT_STEP = pattern(
    "告知|告诉|提醒|引导|建议|重试|再试|重新|询问|追问|反问|转人工|客服|联系|停止|终止|改用|改为|改调|换一",
    "道歉|致歉|安抚|转述|转告|回退|降级|兜底|重[发来填]|中止|放弃|稍后|如实|不要|禁止|不得|[向给对跟请](?:用户|顾客|客户|其)|让|知会|下一步|处理(?:方式|办法)",
    "(?<!错误)(?<!失败)(?:提示|展示|显示|反馈|解释|回复|回答)(?!信息|文案|字段)|(?:说明|通知)(?:用户|原因|失败|情况|当前)",
    r"\b(?:tell|inform|notify|explain|apologi[sz]e|ask|suggest|offer|advise|guide|prompt|retry|try|show|display|say"
    rf"|stop|abort|give up|resend|resubmit|surface|mention|fall back|escalate|relay|recommend|invite|do not|don't|never"
    rf"|report (?:it|the)|let (?:the )?{USER} know)\b",
    _FAILS + ".*" + vocabulary("调用|先|再|推荐", "call|then"),
    rf"\bto (?:the )?{USER}",
)
_A_LOOKUP_FAILS = pattern(vocabulary("查询|搜索|查找", "query|search|lookup") + within(6) + _FAILS)
_A_WRITE_FAILS = pattern(
    vocabulary("提交|下单|支付|创建|保存|删除|兑换|发送|预约", r"submi\w+|order\w*|pay\w*|sav\w+|creat\w+|send\w*")
)
_ANY_LOOKUP = "*"
# Steps can be worded in any way, and a bare error field in few. So it is the bare wordings that are listed.
_CLAUSE_BREAK = pattern(r"[,;:|。()→]|->|\.(?!\w)")
_CASE_BEGINS = pattern(r"\b(?=(?:if|when|on|upon|in case)\b)")
_GIVES = vocabulary(
    "返回|包含|带|含|给出?|得到|收到|抛出|见|只有|会有",
    "returns?|contains?|includes?|carry|carries|yields?|gives|gets?|receives?|has|have|sets?|see|responds?|comes?"
    "|holds?",
)
_BARE = pattern(
    rf"^.*{_GIVES}(?!.*{USER}).*(?:{_ERROR_FIELD.pattern})|{_ERROR_FIELD.pattern}|{_GIVES}",
    rf"^(?:.*{_FAILS}[时则后]|.{{0,6}}(?:异常|错误|不足|超时))",
    vocabulary("表示|代表|用于标识|例如|比如|不返回|没有其他", "means?|meaning|indicat\\w+|for example|such as|like")
    + ".*",
    "的?(?:情况|时候)下?|的话|[时后则会将仅只为是和与及或的中里等非码]|此时|接口|系统|结果|响应|字段|信息|原因|[一两三几]个|对应|相应",
    r"\b(?:an?|the|and|or|is|are|be|will|it|you|only|just|in|which|case|with|to|e|g|back|returned|field|response|api"
    r"|result|code|message|true|false|success|non-?zero)\b",
    r"(?-i:\b\w*[a-z][A-Z_]\w*|\b[A-Z_]{2,}\b)",
)
_WHAT_FAILS = pattern(rf"^(?!.*{_GIVES}.*{_FAILS}).*(?:{_FAILS}|错误(?!码)|\berrors?\b(?! \w))")
_HANDLING = pattern(vocabulary("处理|应对|动作|做法|话术|怎么|→|->", r"handl\w+|action|step|do"))
_A_WORD = re.compile(r"[\u4e00-\u9fff]{2}|[a-z]{3}", re.I)
# The grammar of an instruction, whatever its verb.
_INSTRUCTS = pattern(
    vocabulary(
        "(?<![对相响])应|须|(?<![申邀])请(?!求)|务必|即可|就|可改|据此|届时|[说讲]清|[报转交发]给|[回说]一[句声]",
        "should|must|please|so|instead|you can",
    ),
)
_REFERS_BACK = pattern(
    "^"
    + vocabulary(
        "此时|这时|届时|(?:遇到|出现)?[这此][种类]情况", "in (?:that|this) case|if so|when (?:this|that) happens"
    )
)
_ANOTHER_SUBJECT = pattern(
    "(?<![不未没])(?<![未没]..)(?<!没有)成功(?:[时后则的返就会即]| ?[:→,]| ?->)|点击卡片",
    r"\b(?:on|upon|after|if|when) success\w*|\bsuccess ?[:→]|^(?:an? )?success\w*|\bsucceeds\b|\btap the card",
)
# How many sentences after a failure may still be its explanation.
_REACH = 4


def check(documents: Documents) -> Iterator[Flaw]:
    passages = documents.passages
    readers = {name for name in documents.apis if only_reads(name, documents.opening(name))}
    handled: set[str] = set()
    for passage in filter(_handles_failure, passages):
        subjects = documents.subjects(passage)
        if not subjects and not _A_LOOKUP_FAILS.search(passage.text):
            # What is said of failures in general holds for every API.
            return
        handled.update(subjects or {*readers, _ANY_LOOKUP})
    in_shared_prompt = any(map(_handles_failure, documents.around.shared))
    found: dict[str | None, Flaw] = {}
    for index, passage in enumerate(passages):
        subjects = documents.subjects(passage)
        certain = _names_failure(passage)
        if certain is None or handled.intersection(subjects):
            continue
        # A failure of no named API may be any of the handled ones, unless it is a write and those are lookups.
        if not subjects and (handled - {*readers, _ANY_LOOKUP} if _A_WRITE_FAILS.search(passage.text) else handled):
            continue
        api = subjects[0] if subjects else None
        nearby = passages[index : index + _REACH + 1]
        if (api in found and found[api].certain) or _followed_by_step(documents, passage, nearby):
            continue
        rest = _beyond_the_failure(documents, passage, nearby)
        certain = certain and not rest and not in_shared_prompt
        if not _INSTRUCTS.search(rest) and (certain or api not in found):
            found[api] = UNHANDLED_FAILURE.at(passage, api, certain=certain)
    yield from found.values()


def _handles_failure(passage: Passage) -> bool:
    return bool(_NEXT_STEP.search(passage.text) and _ANY_ERROR.search(f"{passage.block.lead} {passage.text}"))


def _names_failure(passage: Passage) -> bool | None:
    """True for the specification's case, a failure with only its error field. None where no failure is named."""
    text, block = passage.text, passage.block
    if block.kind in ("heading", "parameter"):
        return None
    failing = _FAILURE.search(f"{_above(block)} {text}") or _OPENS_A_LIST_OF_ERRORS.search(text)
    with_field = _ERROR_FIELD.search(_A_RECORDS_STATUS.sub("", text)) and failing
    if _in_list_of_errors(block) or with_field or (_AS_A_CASE.search(text) and _ERROR_FIELD.search(block.context)):
        # A schema or a sample response shows a field, and is not where the AI is instructed.
        return block.kind not in ("output", "code") and not is_forbidden(text, len(text))
    return False if _AS_A_CASE.search(text) else None


def _beyond_the_failure(documents: Documents, failure: Passage, nearby: Sequence[Passage]) -> str:
    """The clauses that do more than name the failure and its error field. Any of them may be a next step."""
    block, subjects = failure.block, set(documents.subjects(failure))

    def continues(passage: Passage) -> bool:
        under_it = passage.block is block or (passage.block.lead and block.text.endswith(passage.block.lead))
        same_subject = not _ANOTHER_SUBJECT.search(passage.text) and set(documents.named(passage.names)) <= subjects
        return bool(under_it and same_subject)

    own = _CLAUSE_BREAK.split(failure.text)
    first = next((index for index, clause in enumerate(own) if _ANY_ERROR.search(clause)), 0)
    naming = [_WHAT_FAILS.sub(" ", part) for part in _CASE_BEGINS.split(own[first])]
    later = [clause for passage in takewhile(continues, nearby[1:]) for clause in _CLAUSE_BREAK.split(passage.text)]
    clauses = (clause for clause in (*naming, *own[first + 1 :], *later) if not _ANOTHER_SUBJECT.search(clause))
    rest = [clause for clause in clauses if _A_WORD.search(_BARE.sub(" ", clause))]
    # In a list of error codes, each has one clause for its meaning.
    worded = [clause for clause in own + later if _A_WORD.search(_ERROR_FIELD.sub(" ", clause))]
    meaning = (
        len(worded) == 1 and _in_list_of_errors(block) and not _HANDLING.search(f"{_above(block)} {block.context}")
    )
    return "" if meaning and worded[0] != failure.text else ",".join(rest)


def _above(block: Block) -> str:
    return f"{block.lead} {' '.join(block.cells)}"


def _in_list_of_errors(block: Block) -> bool:
    return block.kind in ("item", "row") and bool(_LIST_OF_ERRORS.search(_above(block)))


def _followed_by_step(documents: Documents, failure: Passage, nearby: Sequence[Passage]) -> bool:
    subjects, block = set(documents.subjects(failure)), failure.block
    return any(
        (passage.block.headings, passage.block.api) == (block.headings, block.api)
        and (_NEXT_STEP.search(passage.text) or _refers_back(passage))
        and (passage is failure or not (_ANOTHER_SUBJECT.search(passage.text) or _A_LOOKUP_FAILS.search(passage.text)))
        and (passage.block is block or set(documents.named(passage.names)) <= subjects)
        for passage in nearby
    )


def _refers_back(passage: Passage) -> bool:
    """此时… and "in that case…" go on to a step, unless they only name the error field."""
    return bool(_REFERS_BACK.search(passage.text) and not _ERROR_FIELD.search(passage.text))
