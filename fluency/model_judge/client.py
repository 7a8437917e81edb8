"""The one client of OpenAI-compatible endpoints, for the judge and the agent. Answers are cached by content."""

import hashlib
import json
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from importlib.util import find_spec
from pathlib import Path

from pydantic import ValidationError

from fluency.errors import UsageError
from fluency.files import write_atomic
from fluency.messages import Message, Text, common
from fluency.model_judge.completions import Completion, Request
from fluency.model_judge.truncation import was_cut
from fluency.settings.scorecard import ModelSettings
from fluency.values.redaction import redacted

BAD_KEY = Text(
    "{variable} has a character that no key has. Copy it again.",
    "{variable} 含有密钥中不应出现的字符，请重新复制。",
)
TIMED_OUT = Text(
    "it did not answer within {seconds:g} s ({table}.timeout_s).", "{seconds:g} 秒内没有响应（{table}.timeout_s）。"
)
UNREACHABLE = Text("its endpoint cannot be reached ({table}.base_url).", "无法连接其地址（{table}.base_url）。")
RATE_LIMITED = Text(
    "it kept to its rate limit (HTTP {status}). Check your quota, or raise {table}.rate_limit_wait_s. {detail}",
    "持续限流（HTTP {status}）。请检查账户额度，或调高 {table}.rate_limit_wait_s。{detail}",
)
NO_THINKING = Text(
    "it refused the request (HTTP {status}). Under [{table}], try extra_body = {{enable_thinking = false}}. {detail}",
    "请求被拒绝（HTTP {status}）。可在 [{table}] 中设置 extra_body = {{enable_thinking = false}}。{detail}",
)
CUT_SHORT = Text(
    "it read only {tokens} tokens of the question. Give the model a longer context (in Ollama, OLLAMA_CONTEXT_LENGTH).",
    "模型只读取了 {tokens} 个 token，内容被截断。请加大模型的上下文长度（Ollama 中为 OLLAMA_CONTEXT_LENGTH）。",
)
REFUSED = Text("it refused the request (HTTP {status}): {detail}", "请求被拒绝（HTTP {status}）：{detail}")
MALFORMED = Text("its answers were cut off, or not in the form that was asked for.", "回答被截断，或不符合要求的格式。")
UNAUTHORISED = Text(
    "it did not accept the key (HTTP {status}). Set {variable}.",
    "密钥未被接受（HTTP {status}），请设置环境变量 {variable}。",
)

# Once this many requests in a row get no response, the rest are not made to wait as well.
_GIVE_UP_AFTER = 5


@dataclass(frozen=True)
class NoAnswer:
    fault: Message
    maybe_the_picture: bool = False
    """The request was refused in a way that its picture could explain."""


Answer = Completion | NoAnswer


class Client:
    def __init__(self, settings: ModelSettings, table: str) -> None:
        """`table` names the settings' table, and with it the key's variable."""
        if find_spec("openai") is None:
            raise UsageError(common.MISSING_EXTRA(extra="judge"))
        from fluency.model_judge.endpoint import Endpoint

        self._settings, self._table = settings, table
        # The variable is our own, so that one provider's key never goes to an endpoint that a settings file names.
        self._variable = f"FLUENCY_{table.upper()}_API_KEY"
        # A local server wants no key, and the `openai` client insists on one.
        self._key = os.environ.get(self._variable, "").strip() or "no-key-is-set"
        if not (self._key.isascii() and self._key.isprintable()):
            raise UsageError(BAD_KEY(variable=self._variable))
        self._endpoint = Endpoint(settings, self._key)
        self._silences: list[NoAnswer] = []

    def complete(self, request: Request, ask: Callable[[Request], Answer] | None = None) -> Answer:
        """Gives the cached answer, or else that of `ask`, which is `self.ask` by default. Faults are not cached."""
        settings = self._settings
        asked = [settings.base_url, settings.model, dict(settings.extra_body), request.messages, request.tools]
        cached = Path(settings.cache, f"{hashlib.sha256(json.dumps(asked).encode()).hexdigest()}.json")
        with suppress(OSError, ValidationError):
            if answer := _in_form(Completion.model_validate_json(cached.read_bytes()), request):
                return answer
        fresh = (ask or self.ask)(request)
        if isinstance(fresh, Completion):
            write_atomic(cached, fresh.model_dump_json(exclude_none=True))
        return fresh

    def ask(self, request: Request) -> Answer:
        """Asks the endpoint. Where the request has a form, the answer's `content` is a JSON object of that form."""
        import openai

        def count_with(padding: str) -> int | None:
            first, *rest = request.messages
            longer = replace(request, messages=[{**first, "content": first["content"] + padding}, *rest])
            return (self._endpoint.complete(longer) or Completion()).prompt_tokens

        # This loop is for answers in the wrong form. The endpoint retries all else.
        for _ in range(self._settings.retries + 1):
            if len(self._silences) >= _GIVE_UP_AFTER:
                return self._silences[0]
            try:
                completion = self._endpoint.complete(request)
                if completion and was_cut(_words(request), completion.prompt_tokens, count_with):
                    return NoAnswer(CUT_SHORT(tokens=completion.prompt_tokens))
            except openai.APIStatusError as error:
                return self._refusal(error.status_code, redacted(error.message.replace(self._key, "…")))
            except openai.APIConnectionError as error:
                text = TIMED_OUT if isinstance(error, openai.APITimeoutError) else UNREACHABLE
                self._silences.append(silence := NoAnswer(text(seconds=self._settings.timeout_s, table=self._table)))
                return silence
            self._silences = []
            if completion and (answer := _in_form(completion, request)):
                return answer
        return NoAnswer(MALFORMED())

    def cancel(self) -> None:
        """Ends every wait between requests."""
        self._endpoint.pacer.cancelled.set()

    def _refusal(self, status: int, complaint: str) -> NoAnswer:
        from fluency.model_judge.endpoint import ABOUT_PICTURE, ABOUT_THINKING

        if status in (401, 403):
            return NoAnswer(UNAUTHORISED(status=status, variable=self._variable))
        text = RATE_LIMITED if status == 429 else NO_THINKING if ABOUT_THINKING.search(complaint) else REFUSED
        # llama.cpp and Ollama refuse a picture with a 500, and name it.
        maybe_the_picture = status in (400, 422) or bool(ABOUT_PICTURE.search(complaint))
        return NoAnswer(text(status=status, detail=complaint[:200], table=self._table), maybe_the_picture)


def _in_form(completion: Completion, request: Request) -> Completion | None:
    if request.form is None:
        return completion
    # Models wrap the object in a code fence.
    text = completion.text
    try:
        answer = request.form.model_validate_json(text[text.find("{") : text.rfind("}") + 1])
    except ValidationError:
        return None
    return completion.model_copy(update={"content": answer.model_dump_json()})


def _words(request: Request) -> str:
    """Gives the text of the messages, without their pictures."""
    contents = (message.get("content") or "" for message in request.messages)
    return "".join(content if isinstance(content, str) else content[0]["text"] for content in contents)
