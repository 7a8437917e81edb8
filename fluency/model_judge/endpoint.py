"""One request to an OpenAI-compatible endpoint, with whichever of our options it takes."""

import re
from functools import partial
from typing import Any, NamedTuple

import openai
from pydantic import BaseModel, ValidationError

from fluency.model_judge.completions import Completion, Request
from fluency.model_judge.pacing import Pacer
from fluency.settings.scorecard import ModelSettings


class Options(NamedTuple):
    """These make answers well formed and repeatable. The prompt states the form too, so none is needed."""

    format: str | None
    zero_temperature: bool


# The best come first. DeepSeek takes json_object and not json_schema, and Kimi only its own temperature.
_OPTIONS = [Options(format, zero) for format in ("json_schema", "json_object", None) for zero in (True, False)]
_ABOUT_FORMAT = re.compile(r"response.format|json.(schema|object|mode)", re.IGNORECASE)
ABOUT_PICTURE = re.compile(r"image|vision|multi.?modal|\bvlm\b|图片|图像", re.IGNORECASE)
ABOUT_THINKING = re.compile(r"enable.thinking")


class _Choice(BaseModel):
    message: Completion
    finish_reason: str | None = None


class _Usage(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Response(BaseModel):
    choices: list[_Choice]
    usage: _Usage | None = None


class Endpoint:
    def __init__(self, settings: ModelSettings, key: str) -> None:
        self.pacer = Pacer(settings)
        self._settings, self._key = settings, key
        self._client = openai.OpenAI(
            base_url=settings.base_url,
            api_key=key,
            timeout=settings.timeout_s,
            max_retries=0,
            http_client=openai.DefaultHttpxClient(event_hooks={"request": [self._send_only_our_headers]}),
        )
        self._taken: dict[bool, Options] = {}
        """It holds what last worked, for requests with a form and for those without."""

    def complete(self, request: Request) -> Completion | None:
        """Gives None where the response is no whole chat completion, and raises the `openai` client's errors.

        Each call keeps its own list of options to try, so workers cannot race.
        """
        has_form = request.form is not None
        untried = [each for each in _OPTIONS if has_form or not each.format]
        untried = untried[untried.index(self._taken.get(has_form, untried[0])) :]
        while True:
            options = untried.pop(0)
            try:
                body = self.pacer.run(partial(self._send, request, options))
            except (openai.BadRequestError, openai.UnprocessableEntityError) as refusal:
                if not (untried := _still_possible(untried, options, refusal.message)):
                    raise
            else:
                self._taken[has_form] = options
                return _completion(body)

    def _send(self, request: Request, options: Options) -> bytes:
        body: dict[str, Any] = {"temperature": 0} if options.zero_temperature else {}
        if request.tools:
            body["tools"] = request.tools
        if options.format:
            body["response_format"] = {"type": options.format}
        if request.form and options.format == "json_schema":
            schema = {"name": request.form.__name__, "schema": request.form.model_json_schema()}
            body["response_format"]["json_schema"] = schema
        body |= {**self._settings.extra_body, "model": self._settings.model, "messages": request.messages}
        return self._client.post("/chat/completions", body=body, cast_to=bytes)

    def _send_only_our_headers(self, request: Any) -> None:
        """The `openai` client adds headers from OPENAI_* variables, which are meant for OpenAI alone."""
        headers = {
            "Host": request.url.netloc.decode(),
            "User-Agent": "fluency",
            "Accept": "application/json",
            "Content-Type": "application/json",
            "Content-Length": str(len(request.read())),
        }
        # A redirect to another host has lost the key, and must not get it back.
        if "Authorization" in request.headers:
            headers["Authorization"] = f"Bearer {self._key}"
        request.headers.clear()
        request.headers.update(headers)


def _still_possible(untried: list[Options], refused: Options, complaint: str) -> list[Options]:
    """Gives up only the option that the endpoint names. Where it names none, each of the rest is tried."""
    if refused.zero_temperature and "temperature" in complaint.lower():
        return [each for each in untried if not each.zero_temperature]
    if refused.format and _ABOUT_FORMAT.search(complaint):
        return [each for each in untried if each.format != refused.format]
    return [] if ABOUT_PICTURE.search(complaint) or ABOUT_THINKING.search(complaint) else untried


def _completion(body: bytes) -> Completion | None:
    try:
        response = _Response.model_validate_json(body)
        choice = response.choices[0]
    except (ValidationError, IndexError):
        return None
    # An answer that the endpoint broke off would be judged as the app's own.
    is_whole = choice.finish_reason not in ("length", "content_filter")
    return choice.message.model_copy(update=dict(response.usage or {})) if is_whole else None
