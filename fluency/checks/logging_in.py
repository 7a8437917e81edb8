"""Whether a route or a turn is about logging in. Where a turn is, a login page is the right one."""

import re

from fluency.values.routes import route_of
from fluency.values.run import Turn

_FLAGS = re.ASCII | re.IGNORECASE
LOGIN_ROUTES = (
    r"(^|[^a-z])(wx|user|phone|quick)?(log[-_]?[io]n|sign[-_]in)(page)?([^a-z]|$)",
    # Anywhere but at the root, `signin` is usually 签到, a daily check-in.
    r"^/(account/|users?/)?signin\b",
    r"/(o?auth2?|authori[sz]e|authorization|sso|passport)(/|\.|$)",
)
LOGIN_QUERIES = (
    "登[录陆錄入]|注册|註冊|密[码碼]|[账帐帳][号號]|绑定手机",
    r"\b(log|sign)(ging|ing)?\s*(me\s*)?-?(in|on|up|into)\b|register|password",
)


def is_login_route(address: str) -> bool:
    return any(re.search(pattern, route_of(address), _FLAGS) for pattern in LOGIN_ROUTES)


def is_about_logging_in(turn: Turn) -> bool | None:
    """Return None where the turn has neither a query nor a card's path to tell by."""
    if turn.expect and turn.expect.page and is_login_route(turn.expect.page):
        return True
    if turn.query and turn.query.strip():
        return any(re.search(pattern, turn.query, _FLAGS) for pattern in LOGIN_QUERIES)
    return is_login_route(turn.card.path) if turn.card and turn.card.path else None
