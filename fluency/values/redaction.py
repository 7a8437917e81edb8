"""Keeping credentials out of everything that fluency stores or prints."""

import re
from collections.abc import Mapping
from typing import Any, TypeVar, cast
from urllib.parse import quote, unquote

T = TypeVar("T")

REDACTED = "REDACTED"

# A name is split into words first, so that `accessToken` counts, and `keyword` and `author` do not.
_WORDS = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_SECRET_ENDINGS = (
    *("token", "secret", "password", "passwd", "signature", "credential", "cookie", "authorization"),
    *("apikey", "appkey", "accesskey", "accesskeyid", "secretkey", "privatekey", "sessionkey"),
    *("sessionid", "sessid", "openid", "unionid", "authcode", "jscode"),
)
_SECRET_LAST_WORDS = frozenset({"auth", "jwt", "pwd", "sig", "sign", "sid", "skey", "session"})
# These name credentials and ordinary data alike, so only a value that looks random is hidden.
_DOUBTFUL_WORDS = frozenset({"key", "code", "ticket", "state", "nonce", "token", "secret", "auth", "session", "sign"})
# Every value in such an object is a credential, and under such a name so is a number.
_JARS = ("cookie", "cookies", "credentials")
_NUMBERED = ("password", "passwd", "pwd")
_RANDOM = re.compile(r"(?=.*[A-Za-z])(?=.*\d)[\w%+/=.~-]{16,}", re.ASCII)

_USER_PART = re.compile(r"(?<=://)[^\s/?#\"'<>]{1,2000}@")
_HEADER = re.compile(r"""(?i)\b((?:cookie|authorization)\\?["']?: ?\\?["']?)[^\r\n"'\\]+""")
_PARAMETER = re.compile(r"""(?<![\w.%\[\]-])([\w.%\[\]-]{1,80})(?: = |=)\\?["']?""", re.ASCII)
_PARAMETER_VALUE = re.compile(r"[^\s&#;\"'<>\\，。）]*")
_FIELD = re.compile(r"""(?<![\w-])([\w-]{1,80})\\?["']?: ?\\?["']?""", re.ASCII)
_FIELD_VALUE = re.compile(r"[\w%+/=.~@!$*-]*", re.ASCII)
_SELF_EVIDENT = re.compile(r"(?<=\b[Bb]earer )[\w+/=.~-]{8,}|\beyJ[\w-]{8,}\.[\w-]{4,}\.[\w-]*", re.ASCII)


def is_secret(name: str, value: str) -> bool:
    """Tell whether a parameter, field or header of this name holds a credential."""
    words = [word.lower() for word in _WORDS.findall(name)]
    if not words or not value:
        return False
    if "".join(words).removesuffix("s").endswith(_SECRET_ENDINGS):
        return True
    if words[-1] in _SECRET_LAST_WORDS:
        return value.isascii()
    return not _DOUBTFUL_WORDS.isdisjoint(words) and _RANDOM.fullmatch(value) is not None


def redacted(value: T) -> T:
    """Give the same text or JSON value, with each credential replaced. Routes and ordinary parameters stay."""
    found: Any = value
    if isinstance(found, str):
        found = _redacted_text(found)
    elif isinstance(found, Mapping):
        found = {redacted(name): _redacted_field(str(name), part) for name, part in found.items()}
    elif isinstance(found, list | tuple):
        found = type(found)(redacted(part) for part in found)
    return cast(T, found)


def _redacted_field(name: str, value: object) -> object:
    if isinstance(value, list):
        return [_redacted_field(name, part) for part in value]
    if isinstance(value, Mapping) and name.lower() in _JARS:
        return dict.fromkeys(value, REDACTED)
    if type(value) is int and name.lower().endswith(_NUMBERED):
        return REDACTED
    return REDACTED if isinstance(value, str) and is_secret(name, value) else redacted(value)


def _redacted_text(text: str) -> str:
    clean = _USER_PART.sub(REDACTED + "@", text)
    clean = _SELF_EVIDENT.sub(REDACTED, _HEADER.sub(r"\1" + REDACTED, clean))
    clean = _hide_values(clean, _PARAMETER, _PARAMETER_VALUE)
    clean = _hide_values(clean, _FIELD, _FIELD_VALUE)
    # A message keeps both its languages where there was nothing to hide.
    return text if clean == text else clean


def _hide_values(text: str, names: re.Pattern[str], values: re.Pattern[str]) -> str:
    parts, done = [], 0
    for name in names.finditer(text):
        if name.start() < done or not (value := values.match(text, name.end(), name.end() + 8192)):
            continue
        if is_secret(unquote(name[1]), value[0]):
            hidden = REDACTED
        elif "%" in value[0] and (inner := redacted(plain := unquote(value[0]))) != plain:
            # A redirect's address travels encoded inside another.
            hidden = quote(inner, safe="")
        else:
            continue
        parts += [text[done : name.end()], hidden]
        done = value.end()
    return "".join(parts) + text[done:]
