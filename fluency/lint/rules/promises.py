"""Rule 4, 不承诺接口无法达成的事: an API's name and description promise nothing that its own limits deny."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from fluency.lint.documents import Documents
from fluency.lint.faults import Fault, fault
from fluency.lint.language import CONDITION, READING, clause_after, clause_before, name_words, pattern, vocabulary
from fluency.lint.passages import Passage


class Ability(NamedTuple):
    verbs: str
    objects: str
    """What a denial may end in and still deny the whole ability, not one case of it."""
    needs_object: bool = False


_PAGE = vocabulary("页面?|界面|小程序", "pages?|screens?|anywhere|anything|navigation")
ABILITIES = (
    Ability(
        vocabulary(
            "打开|跳转到?|跳到|进入|唤起|拉起|前往", r"open|navigate|navigation|redirect|jump|launch|take the user"
        ),
        _PAGE,
    ),
    Ability(
        vocabulary("发送|发出|推送|发给|通知", "send|sent|deliver|notify"),
        vocabulary("消息|短信|通知|邮件", "messages?|notifications?|sms|e-?mails?"),
    ),
    Ability(
        vocabulary("支付|扣款|付款|扣费", "pay|charge|take payment"), vocabulary("款项|费用", "payment|money|user|card")
    ),
    Ability(vocabulary("下单|(?:提交|创建|生成)订单", r"(?:place|submit|create)s? (?:the |an? |any )?order"), ""),
    Ability(vocabulary("删除|清空|移除", "delete|remove|clear"), vocabulary("数据|记录", "data|records?")),
    Ability(vocabulary("取消", "cancel|cancellation"), ""),
    Ability(vocabulary("退款|退钱", "refund"), vocabulary("", "money|payment")),
    Ability(vocabulary("预约|预订|订座", "book|reserve"), ""),
    Ability(
        vocabulary("保存|修改|更新|写入", "save|update|modify|change|store|persist"),
        vocabulary("数据|记录", "data|records?"),
    ),
    Ability(vocabulary("邀请", "invite"), vocabulary("人|好友|朋友", "anyone|friends")),
    Ability(vocabulary("下载|导出", "download|export"), vocabulary("文件", "files?")),
    Ability(vocabulary("导航", "give directions"), ""),
    Ability(vocabulary("拨打|拨号", "dial"), vocabulary("电话", "number")),
    Ability(vocabulary("开具|开票", "issue"), vocabulary("发票", "invoices?")),
    Ability(vocabulary("兑换", "redeem"), ""),
)

_DENIAL = (
    r"(?:(?:不会|不支持|不负责|不能|无法|不做|不执行|不进行|不提供|不发起|不触发|并不|并未|不)(?:实际|真正|真的|任何|页面|自动|直接|为用户|帮用户)*"
    r"|\b(?:(?:does|do|will|can) ?not|doesn't|won't|can't|never|without|no(?: page)?) (?:actually |really |itself |perform |support )*)"
)
# A denial with a subject of its own, such as 已发货的订单不能取消, is a limit and no contradiction.
_OF_THE_API = pattern(
    r"^(?:\W|本接口|该接口|此接口|接口|本身|实际上?|但是?|并|也|且|而|注意|能力说明|目前|当前|暂|\b(?:it|this|the|api|tool|call|and|itself|note|however)\b|[a-z]+[A-Z_]\w*(?-i:)|(?:仅|只|\bonly\b|\breturns\b).*)*$"
)
_FILLER = pattern(
    vocabulary(
        "任何|对应的?|相应的?|该|这个|操作|功能|动作|到|给用户",
        "the|an?|any|to|it|them|itself|at all|for the user|is|are|performed|happens|occurs|takes place",
    )
    + r"|[ .)]"
)
_ONLY_RETURNS = pattern(
    r"(?:仅|只)(?:会|负责)?(?:返回|生成|提供)|\b(?:only|just|merely) returns?\b|\breturns? (?:only|just)\b"
)
_NOT_A_PROMISE = pattern(
    rf"{READING}(?!.*并)|不|无法|未|供|以便|用于.*的|\b(?:not|never|without|no|for|so that|used)\b"
)
_OPENS = pattern(f"^{ABILITIES[0].verbs}")


def check(documents: Documents) -> Iterator[Fault]:
    for name in documents.apis:
        opening = next((passage.text for passage in documents.descriptions[name].passages), "")
        said = [p for p in documents.about(name) if len(documents.subjects(p)) == 1 and p.block.kind != "parameter"]
        for ability in ABILITIES:
            promise = _promise(ability, opening) or _promise(ability, " ".join(name_words(name)), at_start=True)
            for passage in said if promise else ():
                if promise and (denial := _denial(ability, passage, f"{promise} {' '.join(name_words(name))}")):
                    # 不会直接删除 usually goes on to say what comes first.
                    certain = not re.search("自动|直接", denial) or bool(_ONLY_RETURNS.search(passage.text))
                    yield fault("broken-promise", passage, name, certain=certain, promise=promise, denial=denial)
                    break


def _promise(ability: Ability, text: str, *, at_start: bool = False) -> str | None:
    """The clause in which the text says that the API does it."""
    for found in re.finditer(_inflected(ability), text, re.I | re.A):
        before, after = clause_before(text, found.start()), clause_after(text, found.end())
        is_noun = re.match("的|状态|记录|结果(?!页)|参数|链接|方式| (?:status|history|link|url)", after)
        if not (found.start() and at_start) and not _NOT_A_PROMISE.search(before) and not is_noun:
            return (before + found[0] + after).strip()
    return None


def _denial(ability: Ability, passage: Passage, promise: str) -> str | None:
    text = passage.text
    forms = rf"{_DENIAL}{_inflected(ability)}|\b(?:no|nothing)(?: \w+)? (?:is|are|gets|will be) (?:actually |ever )?{_inflected(ability)}"
    for found in re.finditer(forms, text, re.I | re.A):
        after = clause_after(text, found.end())
        rest = _FILLER.sub(" ", re.sub(ability.objects or "$", " ", after, flags=re.I | re.A)).lower()
        whole = all(word in promise.lower() for word in rest.split())
        conditional = CONDITION.search(text) or re.search("[前后],|否则|未经?确认", text)
        if whole and not conditional and _OF_THE_API.search(clause_before(text, found.start())[-60:]):
            return (found[0] + after).strip()
    return None


def _inflected(ability: Ability) -> str:
    return ability.verbs.replace(r")\b)", r")(?:s|es|d|ed|led|ing)?\b)")
