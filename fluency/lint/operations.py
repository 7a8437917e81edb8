"""Which APIs and instructions perform a sensitive operation, and how grave it is."""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from fluency.lint.language import is_forbidden, name_words, only_reads
from fluency.lint.wordlists import WordLists
from fluency.messages import Text

words = WordLists("operations")
_ASIDE = re.compile(r"\([^()]*\)")


class Weight(IntEnum):
    SLIGHT = 0
    """It is never more than a warning."""
    ORDINARY = 1
    """It is an error only where the AI is told to go ahead at once."""
    GRAVE = 2


class Operation(NamedTuple):
    name: str
    """This names its word lists."""
    does: Text
    weight: Weight = Weight.GRAVE
    grave_with: str = ""
    """A word of this list makes it grave."""

    @property
    def code(self) -> str:
        return f"unconfirmed-{'change' if self.name == 'setting' else self.name}"

    def performed_in(self, text: str) -> Iterator[int]:
        """Yields each position at which its words are an act, and not part of a noun."""
        for found in words[self.name].find_all(text):
            after = text[found.end() :]
            # 删除记录 deletes a record, and 支付记录 is one.
            noun = words.noun_after.starts(after) or (after.startswith("记录") and self.name not in _EDITS)
            if not noun and not words.state_before.ends(text[: found.start()]):
                yield found.start()

    def is_topic_of(self, text: str) -> bool:
        return bool(words[f"{self.name}_topic"].search(text))

    def weighed(self, text: str) -> "Operation":
        draft = self.name in _EDITS and words.line_of_a_draft.search(text) and not words.all_of_it.search(text)
        if draft or (self.name not in _COSTLY and words.easily_restored.search(text)):
            return self._replace(weight=Weight.SLIGHT)
        return self._replace(weight=Weight.GRAVE) if self.grave_with and words[self.grave_with].search(text) else self


_EDITS, _COSTLY = ("delete", "change"), ("spend", "payment", "order")
_CHANGES = Text("changes stored data", "会修改数据")
# The first that fits is the one, so 提交订单 is an order and not a submission.
OPERATIONS = (
    Operation("spend", Text("spends the user's points or benefits", "会消耗用户权益")),
    Operation("payment", Text("moves money", "涉及支付")),
    Operation("delete", Text("deletes or cancels", "会删除或取消数据")),
    Operation("order", Text("places an order", "会下单")),
    Operation("verification", Text("verifies the user's identity", "涉及身份认证"), Weight.SLIGHT, "identity"),
    Operation("send", Text("sends something in the user's name", "会发送信息"), Weight.SLIGHT, "message"),
    Operation("booking", Text("makes a booking", "会创建预约"), Weight.SLIGHT),
    Operation("change", _CHANGES, Weight.ORDINARY, "key_data"),
    Operation("setting", _CHANGES, Weight.ORDINARY),
    Operation("approval", Text("approves or rejects a request", "会通过或驳回申请")),
    Operation("reimbursement", Text("claims or pays a reimbursement", "涉及报销")),
    Operation(
        "submission",
        Text("submits something in the user's name", "会以用户的名义提交内容"),
        Weight.ORDINARY,
        "application",
    ),
)


def operation_of_api(name: str, opening: str) -> Operation | None:
    """Reads an API's name and the first sentence of its description."""
    parts, opening = name_words(name), _ASIDE.sub("", opening)
    if not parts or only_reads(name, opening):
        return None
    spelt = " ".join(parts)
    for operation in OPERATIONS:
        by_name = any(words.name_verbs.is_all_of(end) and operation.is_topic_of(end) for end in (parts[0], parts[-1]))
        start = next(operation.performed_in(opening), None)
        by_words = start is not None and words.preamble.is_all_of(opening[:start]) and not is_forbidden(opening, start)
        if by_words or (by_name and operation.is_topic_of(opening or spelt)):
            return operation.weighed(f"{spelt} {opening}")
    # A name that its description does not bear out is weak evidence.
    return next((each._replace(weight=Weight.SLIGHT) for each in OPERATIONS if 0 in each.performed_in(spelt)), None)


def operation_in(text: str) -> Operation | None:
    """Finds the operation that a clause tells the AI to perform."""
    for operation in OPERATIONS:
        start = next(operation.performed_in(text), None)
        if start is not None and not is_forbidden(text, start) and not words.reading.search(text[:start]):
            return operation.weighed(text)
    return None
