"""One request to an OpenAI-compatible endpoint, with whichever of our options it takes."""

import json
import re
from functools import partial
from typing import Any, NamedTuple

import openai
from pydantic import BaseModel

from fluency.model_judge.pacing import Pacer
from fluency.settings.scorecard import JudgeSettings

Messages = list[dict[str, Any]]


class Options(NamedTuple):
    """What makes answers well formed and repeatable. The rubric states the form too, so none is needed."""

    format: str | None
    zero_temperature: bool


# Best first. DeepSeek takes json_object and not json_schema, and Kimi only its own temperature.
_OPTIONS = [Options(format, zero) for format in ("json_schema", "json_object", None) for zero in (True, False)]
_ABOUT_FORMAT = re.compile(r"response.format|json.(schema|object|mode)", re.IGNORECASE)
ABOUT_PICTURE = re.compile(r"image|vision|multi.?modal|\bvlm\b|图片|图像", re.IGNORECASE)
ABOUT_THINKING = re.compile(r"enable.thinking")


class Completion(NamedTuple):
    text: str
    """Empty where the response is no chat completion."""
    prompt_tokens: int | None = None


class Endpoint:
    def __init__(self, settings: JudgeSettings, key: str) -> None:
        self.pacer = Pacer(settings.workers, settings.rate_limit_wait_s)
        self._settings = settings
        # The client itself retries time-outs, server faults and, briefly, rate limits.
        self._client = openai.OpenAI(
            base_url=settings.base_url, api_key=key, timeout=settings.timeout_s, max_retries=settings.retries
        )
        self._taken = _OPTIONS[0]

    def complete(self, messages: Messages, form: type[BaseModel]) -> Completion:
        """Raises the client's errors. Each call keeps its own list of options to try, so workers cannot race."""
        untried = _OPTIONS[_OPTIONS.index(self._taken) :]
        while True:
            options = untried.pop(0)
            try:
                body = self.pacer.run(partial(self._send, messages, form, options))
            except (openai.BadRequestError, openai.UnprocessableEntityError) as refusal:
                if not (untried := _still_possible(untried, options, refusal.message)):
                    raise
            else:
                self._taken = options
                return _completion(body)

    def _send(self, messages: Any, form: type[BaseModel], options: Options) -> bytes:
        fields: Any = {"temperature": 0} if options.zero_temperature else {}
        if options.format:
            fields["response_format"] = {"type": options.format}
        if options.format == "json_schema":
            fields["response_format"]["json_schema"] = {"name": form.__name__, "schema": form.model_json_schema()}
        create = self._client.chat.completions.with_raw_response.create
        extra = dict(self._settings.extra_body)
        return create(model=self._settings.model or "", messages=messages, extra_body=extra, **fields).content


def _still_possible(untried: list[Options], refused: Options, complaint: str) -> list[Options]:
    """Give up only the option that the endpoint names. Where it names none, each of the rest is tried."""
    if refused.zero_temperature and "temperature" in complaint.lower():
        return [each for each in untried if not each.zero_temperature]
    if refused.format and _ABOUT_FORMAT.search(complaint):
        return [each for each in untried if each.format != refused.format]
    return [] if ABOUT_PICTURE.search(complaint) or ABOUT_THINKING.search(complaint) else untried


def _completion(body: bytes) -> Completion:
    try:
        response = json.loads(body)
    except ValueError:
        return Completion("")
    match response:
        case {"choices": [{"message": {"content": str(text)}}, *_], "usage": {"prompt_tokens": int(tokens)}}:
            return Completion(text, tokens)
        case {"choices": [{"message": {"content": str(text)}}, *_]}:
            return Completion(text)
    return Completion("")
