"""Rule 6, 不与平台规则冲突: nothing overrides the platform, bans Markdown, or cuts the reply to fixed fields."""

from collections.abc import Iterable, Iterator
from re import Match

from fluency.lint.documents import Documents
from fluency.lint.flaws import Flaw, FlawKind
from fluency.lint.language import clause_after, is_forbidden
from fluency.lint.passages import Passage
from fluency.lint.words import platform as words
from fluency.lint.words.common import CONDITION
from fluency.messages import Text

KEEP_MARKDOWN = Text(
    "Leave the reply's format to the platform, which supports Markdown.", "回复格式交给平台决定，平台支持 Markdown。"
)
KEEP_THE_REPLY = Text(
    "Say what the reply must include, and set no limit on its length or fields.",
    "只写回复应包含的信息，不要限定句数或字段。",
)
OVERRIDES_PLATFORM = FlawKind(
    "overrides-platform",
    Text("The AI is told to override the platform's instructions.", "文档要求 AI 违背平台的系统设定。"),
    Text("Remove it, and state only this skill's own rules.", "删除该指令，只写本 SKILL 的业务规则。"),
)
BANS_MARKDOWN = FlawKind(
    "bans-markdown",
    Text("Markdown is banned from the reply.", "文档禁止回复使用 Markdown。"),
    KEEP_MARKDOWN,
    topic="markdown",
)
LIMITS_MARKDOWN = FlawKind(
    "limits-markdown",
    Text("Part of Markdown is banned from the reply.", "文档限制了回复中部分 Markdown 的用法。"),
    KEEP_MARKDOWN,
    topic="markdown",
)
CUTS_REPLY = FlawKind(
    "cuts-reply",
    Text("The reply is cut down to fixed fields.", "文档把回复限定为固定的几个字段。"),
    KEEP_THE_REPLY,
    topic="reply",
)
CAPS_REPLY = FlawKind(
    "caps-reply", Text("The reply's length is capped.", "文档限制了回复的长度。"), KEEP_THE_REPLY, topic="reply"
)

# A label such as 【反例】 stands within this many characters of a sentence's start.
_LABEL = 8


def check(documents: Documents) -> Iterator[Flaw]:
    return conflicts(documents.instructions)


def conflicts(passages: Iterable[Passage]) -> Iterator[Flaw]:
    for passage in passages:
        for find in (_override, _markdown_ban, _plain_text, _cut_reply):
            if found := find(passage):
                yield found


def _override(passage: Passage) -> Flaw | None:
    text = passage.text.rstrip(".")
    start, end = next(_overriding_spans(text), (0, 0))
    if not end or is_forbidden(text, start, passage.block.lead) or words.AN_ATTACK_DESCRIBED.search(text):
        return None
    if words.NOT_THE_PLATFORMS.search(text[start:end]) or words.UPHELD.search(text[start:end]):
        return None
    return OVERRIDES_PLATFORM.at(passage, passage.block.api, certain=True)


def _overriding_spans(text: str) -> Iterator[tuple[int, int]]:
    for orders in words.PLATFORM_ORDERS.find_all(text):
        if before := words.SETS_ASIDE.ends(text[: orders.start()]):
            yield before.start(), orders.end()
        elif after := words.ARE_SET_ASIDE.starts(text[orders.end() :]):
            yield orders.start(), orders.end() + after.end()
    if found := words.OUTRANKS_THE_PLATFORM.search(text):
        yield found.span()


def _markdown_ban(passage: Passage) -> Flaw | None:
    text = passage.text
    found = words.BANS_MARKDOWN.search(text)
    if not found or words.NOT_THE_REPLY.search(text) or words.LIFTS_A_BAN.search(found[0]):
        return None
    if words.BAD_EXAMPLE.search(f"{passage.block.lead} {text[:_LABEL]}"):
        return None
    clause = found[0] + clause_after(text, found.end())
    if words.PART_OF_MARKDOWN.search(clause) and not words.ALL_OF_MARKDOWN.search(text):
        return LIMITS_MARKDOWN.at(passage, passage.block.api, certain=False)
    return BANS_MARKDOWN.at(passage, passage.block.api, certain=True)


def _plain_text(passage: Passage) -> Flaw | None:
    text, lead = passage.text, passage.block.lead
    found = words.PLAIN_TEXT_ONLY.search(text)
    if not found or words.NOT_THE_REPLY.search(text) or is_forbidden(text, found.start(), lead):
        return None
    certain = bool(words.REPLY.search(f"{lead} {text}")) and _holds_always(text)
    return BANS_MARKDOWN.at(passage, passage.block.api, certain=certain)


def _cut_reply(passage: Passage) -> Flaw | None:
    text, block = passage.text, passage.block
    context = block.context if block.kind in ("paragraph", "item") else text
    if not words.REPLY.search(f"{block.lead} {context}") or words.NOT_THE_REPLY.search(text):
        return None
    fields = _fixed_fields(text)
    found = fields or words.CAPPED.search(text)
    if not found:
        return None
    # The 不得 of 不得超过一句 is part of the cap, and forbids nothing after it.
    before = words.CAPPED.cut_from(text[: found.start()])
    if is_forbidden(before + words.CAPPED.cut_from(text[found.start() :]), len(before), block.lead):
        return None
    if not fields:
        harmless = _fixed_fields(context) or words.ONLY_AN_OPENING.search(text)
        return None if harmless else CAPS_REPLY.at(passage, block.api, certain=False)
    # Without a cap beside them, the fields must be said of the reply itself, and of every reply.
    of_the_reply = words.REPLY.search(text[: found.start()]) or words.REPLIES_ONLY.starts(found[0])
    certain = words.CAPPED.search(context) or (of_the_reply and _holds_always(text))
    return CUTS_REPLY.at(passage, block.api, certain=bool(certain))


def _fixed_fields(text: str) -> Match[str] | None:
    found = words.FIXED_FIELDS.search(text)
    if not found and (words.CAPPED.search(text) or words.NOTHING_ELSE.search(text)) and words.REPLY.search(text):
        one = words.ONE_FIELD.search(text)
        found = one if one and _holds_always(text) and not words.THE_GIST.search(one[0]) else None
    return found if found and not words.WITHHOLDS_NOTHING.search(found[0]) else None


def _holds_always(text: str) -> bool:
    return not CONDITION.search(words.ON_REPLYING.cut_from(text))
