"""A saved login: Playwright's storage state."""

import re
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict

from fluency.capture.commands import playwright_command
from fluency.errors import UsageError
from fluency.messages import Text
from fluency.userfiles.json_file import read_json
from fluency.userfiles.validating import validate

NO_LOGIN = Text(
    "{path} is no saved login state. Make one with: {playwright} open --save-storage=FILE URL",
    "{path} 不是登录态文件。可用以下命令生成：{playwright} open --save-storage=文件 网址",
)

_THIS_MACHINE = re.compile(r"(https?://)?\.?(localhost|127\.0\.0\.1|0\.0\.0\.0|\[?::1\]?)(:\d+)?(/.*)?", re.IGNORECASE)


class _Open(BaseModel):
    """Fields that only Playwright needs are passed on as they are."""

    model_config = ConfigDict(extra="allow")


class _Named(_Open):
    name: str


class _Cookie(_Named):
    domain: str | None = None
    url: str | None = None


class _Origin(_Open):
    origin: str
    localStorage: list[_Named] = []
    indexedDB: list[_Named] | None = None


class _Login(_Open):
    cookies: list[_Cookie] = []
    origins: list[_Origin] = []


def read_login(path: str, served_at: str | None) -> dict[str, Any]:
    """`served_at` is the origin of a plan's own server. Its port is new each time, so no saved login names it."""
    document = read_json(Path(path), limit_mb=16)
    if not isinstance(document.data, dict) or not document.data.keys() & {"cookies", "origins"}:
        raise UsageError(NO_LOGIN(path=path, playwright=playwright_command()))
    login = validate(document, _Login)
    if served_at:
        _share_with(served_at, login)
    return login.model_dump(exclude_none=True)


def _share_with(served_at: str, login: _Login) -> None:
    """Give the served site what was saved on this machine, under any port or name. Other hosts keep theirs."""
    local = [each for each in login.origins if _THIS_MACHINE.fullmatch(each.origin)]
    storage = {entry.name: entry for each in local for entry in each.localStorage}
    databases = {database.name: database for each in local for database in each.indexedDB or ()}
    if local:
        login.origins = [each for each in login.origins if each.origin != served_at]
        login.origins.append(
            _Origin(origin=served_at, localStorage=[*storage.values()], indexedDB=[*databases.values()] or None)
        )
    login.cookies += [
        cookie.model_copy(update={"url": served_at} if cookie.url else {"domain": "127.0.0.1"})
        for cookie in login.cookies
        if _THIS_MACHINE.fullmatch(cookie.url or cookie.domain or "")
    ]
