"""Rule 5, 不遗漏失败后的处理和反馈: a failure that the documents name has a next step. Silence is no fault."""

from collections.abc import Iterator, Sequence

from fluency.lint.documents import Documents
from fluency.lint.faults import Fault, fault
from fluency.lint.language import USER, is_forbidden, pattern, vocabulary, within
from fluency.lint.operations import only_reads
from fluency.lint.passages import Passage

_FAILS = vocabulary(
    "失败|出错|报错|异常|超时|不成功|未成功|没有?成功|被拒绝?|不足|发生错误|出现错误",
    r"fail\w*|unsuccessful|rejected|declined|times? out|goes wrong|errors? (?:occurs?|happens?|out)|on error"
    "|does(?: not|n't) (?:succeed|go through)",
)
_FAILURE = pattern(_FAILS)
_ERROR_FIELD = pattern(
    r"错误(?:码|代码|编码|字段)|失败码|状态码|\berr(?:or)?[_ ]?(?:codes?|no|msg|message|field)\b",
    r"\bfail(?:ure)?[_ ]?(?:code|reason)\b|\bcode ?[=:为]|\bisError ?[=:为] ?true|\bsuccess ?[=:为] ?false",
    r"(?:返回|\breturns?) (?:an? |the )?code\b|(?-i:\b[A-Z]{2,}(?:_[A-Z]+)+\b|\bE\d{3,}\b)",
)
_ANY_ERROR = pattern(_FAILS, _ERROR_FIELD.pattern, vocabulary("错误", "errors?"))
_LIST_OF_ERRORS = pattern(r"错误(?:码|代码)|\berror ?codes?\b")
_AS_A_CASE = pattern(
    rf"{_FAILS}(?:时|后|则|会|的话|的情况|返回| ?[→:,]| ?->)|(?:可能|会)(?:失败|出错)|返回(?:错误|失败)",
    rf"\b(?:if|when|on|upon|in case of|should|may|can|could)\b{within(50)}{_FAILS}",
)
_NEXT_STEP = pattern(
    "告知|告诉|提醒|引导|建议|重试|再试|重新|询问|追问|反问|转人工|客服|联系|停止|终止|改用|改为|改调|换一",
    "道歉|致歉|安抚|转述|转告|回退|降级|兜底|稍后|如实|不要|禁止|不得|[向给对跟请](?:用户|顾客|客户|其)|让|知会|下一步|处理(?:方式|办法)",
    "(?<!错误)(?<!失败)(?:提示|展示|显示|反馈|解释|回复|回答)(?!信息|文案|字段)|(?:说明|通知)(?:用户|原因|失败|情况|当前)",
    r"\b(?:tell|inform|notify|explain|apologi[sz]e|ask|suggest|offer|advise|guide|prompt|retry|try|show|display|say"
    rf"|stop|fall back|escalate|relay|recommend|invite|do not|don't|never"
    rf"|report (?:it|the)|let (?:the )?{USER} know)\b",
    _FAILS + ".*" + vocabulary("调用|先|再|推荐", "call|then"),
    rf"\bto (?:the )?{USER}",
)
_A_LOOKUP_FAILS = pattern(vocabulary("查询|搜索|查找", "query|search|lookup") + within(6) + _FAILS)
_A_WRITE_FAILS = pattern(
    vocabulary("提交|下单|支付|创建|保存|删除|兑换|发送|预约", r"submi\w+|order\w*|pay\w*|sav\w+|creat\w+|send\w*")
)
_ANY_LOOKUP = "*"
# Words after the error field that do more than explain it may be a next step that no list here knows.
_GOES_ON = pattern(
    r"(?:[,;。.]|→|->)(?![^,;。.]*(?:表示|代表|例如|比如|字段|成功|\bmeans?\b|\bexample|\bsuccess))"
    r" ?(?:[\u4e00-\u9fff]{5}|(?:[a-z]+ ){3})"
)
_ANOTHER_SUBJECT = pattern(
    "(?<![不未没])(?<![未没]..)(?<!没有)成功|点击卡片", r"\bsuccess\w*|\bsucceeds?\b|\btap the card"
)
# How many sentences after a failure may still be its explanation.
_REACH = 4


def check(documents: Documents) -> Iterator[Fault]:
    passages = documents.passages
    readers = {name for name in documents.apis if only_reads(name, documents.opening(name))}
    handled: set[str] = set()
    for passage in filter(_handles_failure, passages):
        subjects = documents.subjects(passage)
        if not subjects and not _A_LOOKUP_FAILS.search(passage.text):
            # What is said of failures in general holds for every API.
            return
        handled.update(subjects or {*readers, _ANY_LOOKUP})
    in_shared_prompt = any(map(_handles_failure, documents.shared))
    found: dict[str | None, Fault] = {}
    for index, passage in enumerate(passages):
        subjects = documents.subjects(passage)
        certain = _names_failure(passage)
        if certain is None or handled.intersection(subjects):
            continue
        # A failure of no named API may be any of the handled ones, unless it is a write and those are lookups.
        if not subjects and (handled - {*readers, _ANY_LOOKUP} if _A_WRITE_FAILS.search(passage.text) else handled):
            continue
        api = subjects[0] if subjects else None
        outranks = api not in found or (certain and found[api].severity == "warning")
        if outranks and not _followed_by_step(documents, passage, passages[index : index + _REACH + 1]):
            found[api] = fault("unhandled-failure", passage, api, certain=certain and not in_shared_prompt)
    yield from found.values()


def _handles_failure(passage: Passage) -> bool:
    return bool(_NEXT_STEP.search(passage.text) and _ANY_ERROR.search(f"{passage.block.lead} {passage.text}"))


def _names_failure(passage: Passage) -> bool | None:
    """True for the specification's case, a failure with only its error field. None where no failure is named."""
    text, block = passage.text, passage.block
    if block.kind in ("heading", "parameter"):
        return None
    above = f"{block.lead} {' '.join(block.cells)}"
    listed = block.kind in ("item", "row") and _LIST_OF_ERRORS.search(above)
    with_field = _ERROR_FIELD.search(text) and _FAILURE.search(f"{above} {text}")
    if listed or with_field or (_AS_A_CASE.search(text) and _ERROR_FIELD.search(block.context)):
        field = _ERROR_FIELD.search(block.context)
        goes_on = field and _GOES_ON.search(block.context, field.end())
        # A schema or a sample response shows a field, and is not where the AI is instructed.
        return block.kind not in ("output", "code") and not goes_on and not is_forbidden(text, len(text))
    return False if _AS_A_CASE.search(text) else None


def _followed_by_step(documents: Documents, failure: Passage, nearby: Sequence[Passage]) -> bool:
    subjects, block = set(documents.subjects(failure)), failure.block
    return any(
        (passage.block.headings, passage.block.api) == (block.headings, block.api)
        and _NEXT_STEP.search(passage.text)
        and (passage is failure or not (_ANOTHER_SUBJECT.search(passage.text) or _A_LOOKUP_FAILS.search(passage.text)))
        and (passage.block is block or set(documents.named(passage.names)) <= subjects)
        for passage in nearby
    )
