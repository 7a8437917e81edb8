"""A page that, as a whole, says that something went wrong."""

from dataclasses import replace
from itertools import pairwise

from fluency.checks.page import Page, is_centred, is_expected, sparse_page
from fluency.checks.vocabulary import errors, says
from fluency.checks.vocabulary.states import ADVICE, HELP_TITLES, NUMBER_LABELS
from fluency.messages import Text
from fluency.values.causes import Cause, Finding
from fluency.values.verdict import TextLine
from fluency.vision.lines import Line
from fluency.vision.observation import Observation

NOT_FOUND = Cause(
    "error-page",
    "wrong-page",
    name=Text("Error page", "错误页"),
    reason=Text("The page says that it was not found: “{words}”.", "页面提示内容不存在：「{words}」。"),
    advice=Text(
        "Check the card's path, and that the id in its query is one that the page can look up.",
        "请检查卡片的路径，并确认 query 中的 ID 在页面侧能查到。",
    ),
)
TAKEN_DOWN = replace(
    NOT_FOUND,
    reason=Text("The page says that it was taken down: “{words}”.", "页面提示内容已下架或失效：「{words}」。"),
    advice=Text(
        "Have the API leave out what is withdrawn or expired, so that no card leads to it.",
        "请让原子接口过滤已下架或已过期的内容，不要为其生成卡片。",
    ),
)
NO_NETWORK = replace(
    NOT_FOUND,
    reason=Text("The page says that it has no network: “{words}”.", "页面提示网络异常：「{words}」。"),
    advice=Text(
        "Find the request that failed. Check its domain's listing and certificate, and the test device's network.",
        "请找到失败的请求，检查其域名是否已配置、证书是否有效，以及测试设备的网络。",
    ),
)
SERVER_FAILURE = replace(
    NOT_FOUND,
    reason=Text("The page says that it failed to load: “{words}”.", "页面提示加载或服务出错：「{words}」。"),
    advice=Text(
        "Open the page with the card's own query, and read the failed request's answer and the server's log.",
        "请用卡片携带的参数打开页面，查看失败请求的返回内容和服务器日志。",
    ),
)
REFUSED = replace(
    NOT_FOUND,
    reason=Text("The page was refused: “{words}”.", "页面被拒绝访问：「{words}」。"),
    advice=Text(
        "List a web-view's domain as a business domain, and check that this version is open to the test account.",
        "请把 web-view 的域名配置为业务域名，并确认测试账号有权访问该版本和页面。",
    ),
)
STACK_TRACE = replace(
    NOT_FOUND,
    reason=Text("The page shows a program's error: “{words}”.", "页面显示了程序报错：「{words}」。"),
    advice=Text(
        "Fix the error at the first line of the trace, and show users a message of your own in its place.",
        "请从堆栈的第一行入手修复，并改为向用户展示友好的提示。",
    ),
)

# The first that fits a line gives its advice.
KINDS = (
    (errors.STACK_TRACE, STACK_TRACE),
    (errors.REFUSED, REFUSED),
    (errors.NOT_FOUND, NOT_FOUND),
    (errors.TAKEN_DOWN, TAKEN_DOWN),
    (errors.NO_NETWORK, NO_NETWORK),
    (errors.SERVER_FAILURE + errors.STATUS_LINE, SERVER_FAILURE),
)
# Lines of other content that may stand below an error, such as a pair of buttons. Twice said, it may have more.
MOST_BELOW, MOST_BELOW_IF_REPEATED = 2, 5


def error_page(seen: Observation, so_far: Finding) -> Finding | None:
    page = sparse_page(seen)
    line = _error_on(page, blank=so_far.label in ("blank", "black")) if page else None
    return finding_on(line) if line and not is_expected(line.text, seen.turn) else None


def failure_notice(seen: Observation) -> Finding | None:
    """Once a server has failed, a notice that says so makes the page wrong, however little of it the notice fills."""
    for line in seen.text if seen.evidence.server_failed else ():
        if says(line.text, errors.SERVER_FAILURE + errors.NO_NETWORK) and not is_expected(line.text, seen.turn):
            return finding_on(line)
    return None


def finding_on(line: TextLine) -> Finding:
    cause = next(cause for vocabulary, cause in KINDS if says(line.text, vocabulary))
    return cause(words=line.text, region=line.region)


def _error_on(page: Page, blank: bool) -> TextLine | None:
    found = {line: text for line, text in _sentences(page) if says(text, errors.ERRORS) and not says(text, ADVICE)}
    if not found or any(says(line.text, HELP_TITLES) for line in page.heading + page.body[:1]):
        return None
    for line, text in found.items():
        # A toast on an empty page is that page's fault already.
        if blank and page.is_boxed(line):
            continue
        if text.isdigit() and any(says(each.text, NUMBER_LABELS) for each in page.body if each.y < line.y):
            continue
        repeated = len(found) > 1 and is_centred(line)
        if page.is_all_about(line, errors.ERRORS, MOST_BELOW_IF_REPEATED if repeated else MOST_BELOW):
            return TextLine(text, line.region)
    return None


def _sentences(page: Page) -> list[tuple[Line, str]]:
    """Each prominent line's words, with the next line's where an error is wrapped over the two."""
    lines = page.prominent
    sentences = [(line, line.text) for line in lines]
    for line, below in pairwise(lines):
        wrapped = below.top - line.bottom < line.height / 2
        if wrapped and not says(line.text, errors.ERRORS) and not says(below.text, errors.ERRORS):
            sentences.append((line, f"{line.text} {below.text}"))
    return sentences
