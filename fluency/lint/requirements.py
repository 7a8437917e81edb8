"""Sentences that say that no call may go without a parameter."""

import re

from fluency.lint.language import COMPOUND_NAME, clause_after, clause_before
from fluency.lint.mentions import Mention
from fluency.lint.passages import Passage
from fluency.lint.wordlists import WordLists

words = WordLists("parameters")
_BRACKETS = str.maketrans("()[]", ",,,,")
_FOR_SOME_CALLS = re.compile(r"[^,]*\b(?:for|on|to|in) \w")


def unbracketed(text: str) -> str:
    """Turns brackets into commas, so that an aside reads as one more clause."""
    return text.translate(_BRACKETS).rstrip(" .|")


def is_conditional(text: str) -> bool:
    """Says whether a requirement holds for some calls only, which a schema may rightly leave open."""
    text = words.no_condition.cut_from(text)
    # 查询物流时 only names the API, where the sentence goes on to say "always".
    narrowed = words.condition.search(text) and not (words.always.search(text) and words.reading.starts(text))
    return bool(narrowed or words.alternative.search(text))


def demanded(passage: Passage, mention: Mention, *, of_one_api: bool) -> bool | None:
    """Returns True where the words demand the parameter of every call, False where they may, and None otherwise."""
    text, block = passage.text, passage.block
    before, after = clause_before(text, mention.list_start), text[mention.list_end :]
    if words.no_call_without.search(before) and words.call.search(clause_after(after, 0)):
        return not words.alternative.search(text) and _is_general(passage, mention)
    if block.lead and words.condition.search(block.lead):
        return None
    before, lacking = text[: mention.list_start], words.is_lacking.starts(after)
    must_pass = words.must_pass.ends(before)
    if lacking or (not must_pass and words.without.ends(before)):
        # Going without is the sentence's condition, so it may have no other.
        rest = after[lacking.end() :] if lacking else after
        refused = words.is_refused.starts(rest)
        consequence = refused or words.is_asked_for.starts(rest)
        if not consequence or is_conditional(words.plain_lead_in.cut_from(before) + rest[consequence.end() :]):
            return None
        return bool(refused) and _is_general(passage, mention)
    if is_conditional(text) or words.said_optional.starts(unbracketed(after)):
        return None
    if _is_listed_as_required(passage, mention):
        return True
    # 必须传 status=new demands a value, and not the parameter.
    passed = not after.lstrip().startswith(("=", "为", "的"))
    if words.prohibition.search(
        clause_before(before, must_pass.start() if must_pass else len(before)).removesuffix("must ")
    ):
        return None
    if words.said_required.starts(unbracketed(after)) or (passed and must_pass):
        return _is_general(passage, mention)
    if passed and words.needs_to_pass.ends(before):
        nothing_follows = not clause_after(after, 0).strip(" .)").removesuffix("参数")
        return of_one_api and nothing_follows and _is_general(passage, mention)
    return False if passed and words.must_obtain.ends(before) else None


def _is_listed_as_required(passage: Passage, mention: Mention) -> bool:
    """Spots a name that opens an item under 必填参数, or stands in a column of that title."""
    block, written = passage.block, passage.text[mention.start : mention.end]
    if block.kind == "item":
        return passage is block.passages[0] and mention.list_start == 0 and bool(words.required_ones.ends(block.lead))
    return any(written in cell for title, cell in block.cells.items() if words.required_ones.is_all_of(title))


def _is_general(passage: Passage, mention: Mention) -> bool:
    """加急件必须传 phone has its condition in its subject, and a table's row has it in its first cell."""
    text = passage.text
    lead_in = clause_before(text, mention.list_start) if passage.block.kind == "api" else text[: mention.list_start]
    narrowed = COMPOUND_NAME.sub("", words.plain_lead_in.cut_from(lead_in)).strip(" ,:、()>|-")
    if words.always.search(text):
        return True
    own_label = lead_in.strip().lower() in mention.fields[0].labels
    return not (narrowed and not own_label) and not _FOR_SOME_CALLS.match(text, mention.list_end)
