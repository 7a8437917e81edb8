"""The two yes-or-no rubrics of service delivery."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from pydantic import BaseModel, Field, StrictBool

from fluency.messages import Lang
from fluency.model_judge.client import NoAnswer
from fluency.model_judge.judge import Judge
from fluency.values.answers import Answer, judgement
from fluency.values.run import Call, Turn

LANGUAGES = {"en": "English", "zh": "Simplified Chinese"}

_TEXT_RUBRIC = """You review one turn of a conversation with a WeChat mini-program's AI assistant.
Question: does "reply" validly answer the need in "query", given "earlier_turns"?
Yes if it gives what was asked for, does what was asked, or asks for a needed detail or confirmation.
No if it is off the subject, misses the main need, contradicts itself or any "api_results", or only reports an error \
or an inability."""

_PAGE_RUBRIC = """You review one turn of a conversation with a WeChat mini-program's AI assistant.
The reply came with a card. You get the page that the card opens as a picture, as "page_text", or as both.
"page_text" is the page's lines from top to bottom, read by a machine, so a character may be wrong.
Question: is that page closely related to "reply"?
Yes if it shows the very item, list, order or form that the reply speaks of.
No if it is a general home page, shows something else, is an error page, or shows nothing."""

_FORM = 'Form: {{"reason": "one sentence in {language}", "valid": true or false}}'
# This is enough to resolve "that one", without the cost growing with the square of a conversation's length.
_EARLIER_TURNS = 6
_LONGEST_RESULT = 4000


class Relevance(BaseModel):
    reason: str = Field(min_length=1)
    valid: StrictBool


class Page(NamedTuple):
    """What there is to show of the page that a card opened."""

    lines: Sequence[str]
    jpeg: bytes | None


def judge_turn(judge: Judge, turns: Sequence[Turn], lang: Lang, page: Page | None = None) -> Answer | NoAnswer:
    """Judges the last turn's text validity or, given its page, its page validity."""
    *earlier, turn = ({"query": each.query, "reply": each.reply} for each in turns[-_EARLIER_TURNS - 1 :])
    rubric = f"{_PAGE_RUBRIC if page else _TEXT_RUBRIC}\n{_FORM.format(language=LANGUAGES[lang])}"
    lines, jpeg = page or ((), None)
    material: dict[str, object] = {"earlier_turns": earlier, **turn, **({"page_text": list(lines)} if lines else {})}
    if results := [_shown(call) for call in turns[-1].calls if isinstance(call.result, dict)]:
        material["api_results"] = results
    answer = judge.ask(rubric, material, Relevance, jpeg, needs_picture=not lines)
    return answer if isinstance(answer, NoAnswer) else judgement(answer.valid, answer.reason[:500], judge.model)


def _shown(call: Call) -> str:
    """A replayed reply stays the same when its call's result changes, so the judge must see both."""
    shown = {name: call.result.get(name) for name in ("content", "structuredContent")}
    return f"{call.api}: {json.dumps(shown, ensure_ascii=False)}"[:_LONGEST_RESULT]
