"""Rule 5, 不遗漏失败后的处理和反馈: a failure that the documents name has a next step. Silence is no fault."""

from collections.abc import Iterator

from fluency.lint.documents import Documents
from fluency.lint.faults import Fault, fault
from fluency.lint.language import USER, is_forbidden, pattern, vocabulary, within
from fluency.lint.passages import Block, Passage

_FAILURE = pattern(
    vocabulary(
        "失败|出错|报错|异常|错误|超时|不成功|未成功|被拒|不足",
        r"fail\w*|errors?|unsuccessful|rejected|declined|times? out|timeout|goes wrong|err(?:or)?_?(?:code|msg|message)|isError",
    )
)
_ERROR_FIELD = pattern(
    r"错误(?:码|代码|编码|字段)|失败码|状态码|\berr(?:or)?[_ ]?(?:codes?|no|msg|message|field)\b|\bfail(?:ure)?[_ ]?(?:code|reason)\b",
    r"\b(?:code|isError|success) ?[=:为]|(?:返回|\breturns?) (?:an? |the )?code\b|(?-i:\b[A-Z]{2,}(?:_[A-Z]+)+\b|\bE\d{3,}\b)",
)
_NAMES_A_FAILURE = pattern(
    r"(?:失败|出错|报错|异常|超时|不成功|未成功|被拒绝?|不足)(?:时|后|则|会|的话|的情况|返回| ?[→:,]| ?->)|(?:可能|会)(?:失败|出错)|返回(?:错误|失败)",
    rf"\b(?:if|when|on|upon|in case of|should)\b{within(50)}\b(?:fail\w*|errors?|unsuccessful|rejected|declined|goes wrong)\b",
    r"\b(?:may|can|could) fail\b|\b(?:failed|unsuccessful|rejected) \w+ (?:returns?|gives?|yields?|comes? back|carr\w+)|\bfailures? ?(?::|returns?)",
)
_NEXT_STEP = pattern(
    r"告知|告诉|提醒|引导|建议|重试|再试|重新|询问|追问|反问|转人工|客服|停止|终止|改用|改为|改调|换一|道歉|致歉|安抚|转述|转告|回退|降级|兜底|稍后|如实",
    r"(?<!错误)(?<!失败)(?:提示|展示|显示|反馈|解释|回复|回答)(?!信息|文案|字段)|[向给对跟让请]用户|(?:说明|通知)(?:用户|原因|失败|情况|当前)|(?:不要|禁止|不得)",
    r"\b(?:tell|inform|notify|explain|apologi[sz]e|ask|suggest|offer|advise|guide|prompt|retry|try|show|display|say|report"
    rf"|stop|fall back|escalate|relay|recommend|invite|do not|don't|never|let (?:the )?{USER} know)\b",
)
_CALLS_AGAIN = pattern(vocabulary("调用|先|再", "call|then"))
_SUCCESS = pattern("(?<![不未])成功", r"\bsuccess\w*|\bsucceeds?\b")
# How many blocks after a failure may still be its explanation.
_REACH = 3


def check(documents: Documents) -> Iterator[Fault]:
    handled: set[str | None] = set()
    for passage in documents.passages:
        if _is_step(passage) and (_FAILURE.search(passage.text) or _FAILURE.search(passage.block.lead)):
            handled.update(documents.subjects(passage) or [None])
    if None in handled:
        return
    position = {block: index for index, block in enumerate(documents.blocks)}
    found: dict[str | None, Fault] = {}
    for passage in documents.passages:
        text, block = passage.text, passage.block
        subjects = documents.subjects(passage)
        api = subjects[0] if subjects else None
        listed = block.kind in ("item", "row") and _ERROR_FIELD.search(f"{block.lead} {' '.join(block.cells)}")
        named = _NAMES_A_FAILURE.search(text) or (listed and _FAILURE.search(f"{block.lead} {text}"))
        if (
            not named
            or block.kind in ("heading", "parameter")
            or handled.intersection(subjects)
            or (not subjects and handled)
        ):
            continue
        if api in found and found[api].severity == "error":
            continue
        later = documents.blocks[position[block] + 1 : position[block] + 1 + _REACH] if block in position else ()
        if _followed_by_step(passage, [each for each in later if each.headings == block.headings], documents):
            continue
        # The specification's case: an error field, and then the text ends.
        only_a_field = bool(listed or _ERROR_FIELD.search(text) or _ERROR_FIELD.search(block.text[:2000]))
        certain = only_a_field and block.kind not in ("output", "code") and not is_forbidden(text, len(text))
        if certain or api not in found:
            found[api] = fault("unhandled-failure", passage, api, certain=certain)
    yield from found.values()


def _is_step(passage: Passage) -> bool:
    failure = _FAILURE.search(passage.text)
    return bool(_NEXT_STEP.search(passage.text) or (failure and _CALLS_AGAIN.search(passage.text, failure.end())))


def _followed_by_step(failure: Passage, later: list[Block], documents: Documents) -> bool:
    own = failure.block.passages
    start = own.index(failure) if len(own) < 100 else 0
    subjects = set(documents.subjects(failure))
    return any(
        _is_step(passage) and not _SUCCESS.search(passage.text) and set(documents.named(passage.names)) <= subjects
        for passage in (*own[start : start + 5], *(p for block in later for p in block.passages[:5]))
    )
