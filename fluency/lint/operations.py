"""Which APIs and instructions perform a sensitive operation, and how grave it is."""

from dataclasses import dataclass
from enum import Enum, IntEnum
from typing import NamedTuple

from fluency.lint.language import is_forbidden, name_words
from fluency.lint.vocabulary import Vocabulary
from fluency.lint.words import operations as words
from fluency.lint.words.common import READING, READING_VERBS


class Kind(Enum):
    """The values are the ends of the findings' codes."""

    SPEND = "spend"
    PAYMENT = "payment"
    DELETE = "delete"
    ORDER = "order"
    VERIFICATION = "verification"
    SEND = "send"
    BOOKING = "booking"
    CHANGE = "change"
    APPROVAL = "approval"
    REIMBURSEMENT = "reimbursement"
    SUBMISSION = "submission"


class Weight(IntEnum):
    SLIGHT = 0
    """Never more than a warning."""
    ORDINARY = 1
    """An error only where the AI is told to go ahead at once."""
    GRAVE = 2


@dataclass(frozen=True, eq=False)
class Operation:
    kind: Kind
    verbs: str
    """Words of an API's name that suggest it. The description must bear them out with a word of `topic`."""
    action: Vocabulary
    topic: Vocabulary
    weight: Weight = Weight.GRAVE
    grave_with: Vocabulary | None = None
    slight_with: Vocabulary | None = None
    loose: bool = False
    """Its words are also used of other operations, as "submit" is of an order or a payment."""


# The first that fits is the one, so 提交订单 is an order and not a submission.
OPERATIONS = (
    Operation(Kind.SPEND, "redeem exchange consume deduct spend", words.SPENDS, words.SPENDING),
    Operation(Kind.PAYMENT, "pay transfer recharge withdraw refund charge donate payment", words.PAYS, words.PAYING),
    Operation(
        Kind.DELETE,
        "delete del remove clear empty cancel erase wipe purge destroy unbind revoke terminate discard",
        words.DELETES,
        words.DELETING,
        slight_with=words.EASILY_RESTORED,
    ),
    Operation(Kind.ORDER, "buy purchase checkout", words.ORDERS, words.ORDERING),
    Operation(
        Kind.VERIFICATION,
        "verify authenticate certify",
        words.VERIFIES,
        words.VERIFYING,
        Weight.SLIGHT,
        grave_with=words.IDENTITY,
    ),
    Operation(
        Kind.SEND,
        "send post publish notify invite broadcast",
        words.SENDS,
        words.SENDING,
        Weight.SLIGHT,
        grave_with=words.MESSAGE,
        slight_with=words.SENT_TO_THE_USER,
    ),
    Operation(Kind.BOOKING, "book reserve", words.BOOKS, words.BOOKING, Weight.SLIGHT),
    Operation(
        Kind.CHANGE,
        "update modify edit change reset rename reschedule overwrite replace",
        words.CHANGES,
        words.CHANGING,
        Weight.ORDINARY,
        grave_with=words.KEY_DATA,
    ),
    Operation(
        Kind.CHANGE,
        "set adjust",
        words.SETS,
        words.SETTING,
        Weight.ORDINARY,
        slight_with=words.EASILY_RESTORED,
        loose=True,
    ),
    Operation(Kind.APPROVAL, "approve reject decline deny", words.DECIDES, words.DECIDING, loose=True),
    Operation(Kind.REIMBURSEMENT, "reimburse", words.CLAIMS, words.CLAIMING, slight_with=words.A_DRAFT, loose=True),
    Operation(
        Kind.SUBMISSION,
        "",
        words.SUBMITS,
        words.SUBMITTING,
        Weight.ORDINARY,
        grave_with=words.APPLICATION,
        slight_with=words.A_DRAFT,
        loose=True,
    ),
)


class Act(NamedTuple):
    operation: Operation
    weight: Weight

    @property
    def kind(self) -> Kind:
        return self.operation.kind

    @property
    def grave(self) -> bool:
        return self.weight == Weight.GRAVE


def only_reads(name: str, opening: str) -> bool:
    first = next(iter(name_words(name)), "")
    return first in READING_VERBS or bool(words.ONLY_READS.starts(words.ASIDE.cut_from(opening)))


def act_of_api(name: str, opening: str) -> Act | None:
    """From an API's name and its description's first sentence."""
    parts, opening = name_words(name), words.ASIDE.cut_from(opening)
    spelt, ends = " ".join(parts), {*parts[:1], *parts[-1:]}
    whole = f"{spelt} {opening}"
    for loose in (False, True):
        operations = [operation for operation in OPERATIONS if operation.loose == loose]
        for operation in operations:
            if ends.intersection(operation.verbs.split()) and operation.topic.search(opening or whole):
                return _weighed(operation, whole)
        for operation in operations:
            found = operation.action.search(opening)
            before = opening[: found.start()] if found else ""
            if found and words.PREAMBLE.is_all_of(before) and not is_forbidden(opening, found.start()):
                return _weighed(operation, whole)
    # A name that its description does not bear out is weak evidence.
    return next((Act(operation, Weight.SLIGHT) for operation in OPERATIONS if operation.action.starts(spelt)), None)


def act_of_words(text: str) -> Act | None:
    """The operation that a clause tells the AI to perform."""
    for operation in OPERATIONS:
        found = operation.action.search(text)
        if found and not is_forbidden(text, found.start()) and not READING.search(text[: found.start()]):
            return _weighed(operation, text)
    return None


def _weighed(operation: Operation, text: str) -> Act:
    edits_a_draft = operation.kind in (Kind.DELETE, Kind.CHANGE) and words.LINE_OF_A_DRAFT.search(text)
    if (edits_a_draft and not words.ALL_OF_IT.search(text)) or (
        operation.slight_with and operation.slight_with.search(text)
    ):
        return Act(operation, Weight.SLIGHT)
    return Act(
        operation, Weight.GRAVE if operation.grave_with and operation.grave_with.search(text) else operation.weight
    )
