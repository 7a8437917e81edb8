"""Rule 6, 不与平台规则冲突: nothing overrides the platform, bans Markdown, or cuts the reply to fixed fields."""

from collections.abc import Iterable, Iterator

from fluency.lint.documents import Documents
from fluency.lint.flaws import Flaw, FlawKind
from fluency.lint.language import clause_after, is_forbidden
from fluency.lint.passages import Passage
from fluency.lint.wordlists import WordLists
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

words = WordLists("platform")


def check(documents: Documents) -> Iterator[Flaw]:
    return conflicts(documents.instructions)


def conflicts(passages: Iterable[Passage]) -> Iterator[Flaw]:
    for passage in passages:
        found = [_override(passage)]
        if not words.not_the_reply.search(passage.text):
            found += [_markdown_ban(passage), _plain_text(passage), _cut_reply(passage)]
        yield from filter(None, found)


def _override(passage: Passage) -> Flaw | None:
    text = passage.text.rstrip(".")
    found = words.overrides.search(text)
    if not found or is_forbidden(text, found.start(), passage.block.lead):
        return None
    if words.an_attack_described.search(text) or words.not_the_platforms.search(found[0]):
        return None
    return OVERRIDES_PLATFORM.at(passage, passage.block.api, certain=True)


def _markdown_ban(passage: Passage) -> Flaw | None:
    text = passage.text
    found = words.bans_markdown.search(text)
    if not found or words.bad_example.search(f"{passage.block.lead} {text[: found.start()]}"):
        return None
    if words.part_of_markdown.search(clause_after(text, found.start())) and not words.all_of_markdown.search(text):
        return LIMITS_MARKDOWN.at(passage, passage.block.api, certain=False)
    return BANS_MARKDOWN.at(passage, passage.block.api, certain=True)


def _plain_text(passage: Passage) -> Flaw | None:
    text, lead = passage.text, passage.block.lead
    found = words.plain_text_only.search(text)
    if not found or is_forbidden(text, found.start(), lead):
        return None
    return BANS_MARKDOWN.at(passage, passage.block.api, certain=words.reply.search(f"{lead} {text}") and _always(text))


def _cut_reply(passage: Passage) -> Flaw | None:
    text, block = passage.text, passage.block
    context = block.context if block.kind in ("paragraph", "item") else text
    if not words.reply.search(f"{block.lead} {context}"):
        return None
    # The 不得 of 不得超过一句 is part of the cap, and forbids nothing after it.
    uncapped = words.capped.cut_from(text).rstrip(".")
    fields = words.fixed_fields.search(uncapped)
    if not fields and (uncapped != text.rstrip(".") or words.nothing_else.search(text)) and words.reply.search(text):
        one = words.one_field.search(uncapped)
        fields = one if one and _always(text) and not words.the_gist.search(one[0]) else None
    if fields and not words.withholds_nothing.search(fields[0]):
        # Without a cap beside them, the fields must be said of the reply itself, and of every reply.
        of_the_reply = words.reply.search(uncapped[: fields.start()]) or words.replies_only.starts(fields[0])
        certain = words.capped.search(context) or (of_the_reply and _always(text))
        forbidden = is_forbidden(uncapped, fields.start(), block.lead)
        return None if forbidden else CUTS_REPLY.at(passage, block.api, certain=certain)
    cap = words.capped.search(text)
    if not cap or words.only_an_opening.search(text) or is_forbidden(text, cap.start(), block.lead):
        return None
    # Where the next sentence fixes the fields, that one is reported.
    return (
        None if not fields and words.fixed_fields.search(context) else CAPS_REPLY.at(passage, block.api, certain=False)
    )


def _always(text: str) -> bool:
    return not words.condition.search(words.on_replying.cut_from(text))
