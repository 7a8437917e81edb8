"""Rule 4, 不承诺接口无法达成的事: an API's name and description promise nothing that its own limits deny."""

from collections.abc import Iterator
from typing import NamedTuple

from fluency.lint.documents import Documents
from fluency.lint.flaws import Flaw, FlawKind
from fluency.lint.language import (
    CONDITION,
    Pattern,
    clause_after,
    clause_before,
    name_words,
    pattern,
    vocabulary,
)
from fluency.lint.passages import Passage
from fluency.messages import Text

BROKEN_PROMISE = FlawKind(
    "broken-promise",
    Text('{api} promises "{promise}", and also says "{denial}".', "{api} 承诺「{promise}」，说明中却写「{denial}」。"),
    Text("Make the name and the description say what the API really does.", "让接口名称和描述与它实际的能力一致。"),
)

_NOT = (
    r"(?:(?:不会|不支持|不负责|不具备|不能|无法|不做|不执行|不进行|不提供|不发起|不触发|不产生|不是|并未|并非|没有|不|非"
    r"|需要?(?:用户)?(?:自行|手动))"
    r"(?:实际|真正|真的|被|发生|执行|进行|任何|页面|自动|直接|[为帮替]用户)*"
    r"|\b(?:(?:does|do|will|can|is) ?not|doesn't|won't|can't|isn't|never|without|no(?: page)?|unable to) "
    r"(?:(?:actually|really|itself|perform|support|do|any) )*)"
)
_NOTHING_IS = r"\b(?:no|nothing)(?: \w+){0,2} (?:is|are|gets|will be) (?:actually |ever )?"


class Ability(NamedTuple):
    claimed: Pattern
    denied: Pattern
    objects: Pattern
    """What a denial may end in and still deny the whole ability, not one case of it."""


def _ability(chinese: str, english: str, objects: str = "(?!)") -> Ability:
    verbs = vocabulary(chinese, f"(?:{english})(?:s|es|d|ed|led|ing)?")
    return Ability(pattern(verbs), pattern(_NOT + verbs, _NOTHING_IS + verbs), pattern(objects))


_RECORDS = vocabulary("数据|记录|内容", "data|records?")
ABILITIES = (
    _ability(
        "打开|跳转|跳到|跳至|进入|唤起|拉起|前往|开启|(?:展示|显示)(?=.{0,6}页)|(?<=页面)展示",
        r"open|navigate|navigation|redirect|jump|launch|(?:take|bring|send)s? the user"
        "|(?:show|display)(?=s? .{0,20}page)",
        vocabulary("页面?|界面|小程序", "pages?|screens?|anywhere"),
    ),
    _ability(
        "发送|发出|推送|发给|通知",
        "send|sent|deliver|notify",
        vocabulary("消息|短信|通知|邮件", "messages?|notifications?|sms|e-?mails?"),
    ),
    _ability("支付|扣款|付款|扣费", "pay|paid|charge|take payment", vocabulary("款项|费用", "payment|money|user|card")),
    _ability("下单|(?:提交|创建|生成)订单", "(?:place|submit|create)s? (?:the |an? |any )?order"),
    _ability("提交(?!订单)", "submit(?:ted)?(?!s? (?:the |an? |any )?order)", _RECORDS),
    _ability("删除|清空|移除", "delete|remove|clear", _RECORDS),
    _ability("保存|修改|更新|写入", "save|update|modify|change|store|persist", _RECORDS),
    _ability("取消", "cancel|cancellation"),
    _ability("退款|退钱", "refund", vocabulary("款项", "money|payment")),
    _ability("预约|预订|订座", "book|reserve"),
    _ability("邀请", "invite", vocabulary("人|好友|朋友", "anyone|friends")),
    _ability("下载|导出", "download|export", vocabulary("文件", "files?")),
    _ability("导航", "give directions"),
    _ability("拨打|拨号", "dial", vocabulary("电话", "number")),
    _ability("开具|开票", "issue", vocabulary("发票", "invoices?")),
    _ability("兑换|领取", "redeem|claim"),
    _ability("实时", "real[ -]time|live", vocabulary("数据|信息|的", "data")),
)

# A denial with a subject of its own, such as 已发货的订单不能取消, is a limit and no contradiction.
_THE_API_ITSELF = pattern(
    vocabulary(
        "[本该此]?(?:接口|工具)|本身|实际上?|但是?|并|也|且|而|注意|能力说明|目前|当前|暂时?|数据|结果|页面",
        r"it|this|the|api|tool|call|and|itself|note|however|data|page|(?-i:[a-z]+[A-Z_]\w*)",
    ),
    r"(?:仅|只|\bonly\b|\breturns\b|.*\().*|[ `*>-]",
)
_FILLER = pattern(
    vocabulary(
        "任何|对应的?|相应的?|该|这个|操作|功能|能力|动作|到|给用户",
        "the|an?|any|anything|to|it|them|itself|at all|for the user|is|are|performed|happens|occurs|takes place",
    ),
    r"[.)]",
)
_ONLY_RETURNS = pattern(
    r"(?:仅|只)(?:会|负责)?(?:返回|生成|提供)|\b(?:only|just|merely) returns?\b|\breturns? (?:only|just)\b"
)
# 查询可预约的时段 and "lists orders to cancel" promise no booking and no cancelling.
_NOT_A_PROMISE = pattern(
    vocabulary("查询|查看|获取|搜索|列出|返回|生成|预览", r"(?:get|list|return|search|check|preview|find)\w*")
    + "(?!.*并)",
    vocabulary("不|非|无法|未|供|以便|可$", "not|never|without|no|for|so that|used"),
)
_A_NOUN = pattern("^(?:的|状态|记录|参数|链接|方式| (?:status|history|link|url))")
_A_STEP_FIRST = pattern("[前后],|否则|确认")
_SOFTENED = pattern("自动|直接|自行|手动")


def check(documents: Documents) -> Iterator[Flaw]:
    for name in documents.apis:
        spelt = " ".join(name_words(name))
        said = [p for p in documents.about(name) if len(documents.subjects(p)) == 1 and p.block.kind != "parameter"]
        for ability in ABILITIES:
            promise = _promise(ability, documents.opening(name)) or (name if ability.claimed.match(spelt) else None)
            denials = ((p, _denial(ability, p, f"{promise} {spelt}".lower())) for p in (said if promise else ()))
            for passage, denial in denials:
                if denial:
                    # 不会直接删除 usually goes on to say what comes first.
                    certain = not _SOFTENED.search(denial) or bool(_ONLY_RETURNS.search(passage.text))
                    yield BROKEN_PROMISE.at(passage, name, certain=certain, promise=promise, denial=denial)
                    break


def _promise(ability: Ability, text: str) -> str | None:
    """The clause in which the text says that the API does it."""
    for found in ability.claimed.finditer(text):
        before, after = clause_before(text, found.start()), clause_after(text, found.end())
        if not _NOT_A_PROMISE.search(before) and not _A_NOUN.search(after):
            return (before + found[0] + after.partition("(")[0]).strip(" .")
    return None


def _denial(ability: Ability, passage: Passage, promise: str) -> str | None:
    """The clause in which the sentence says, without conditions, that the API does not."""
    text = passage.text
    for found in ability.denied.finditer(text):
        after = clause_after(text, found.end())
        left = _FILLER.sub(" ", ability.objects.sub(" ", after)).lower().split()
        of_the_api = not _THE_API_ITSELF.sub("", clause_before(text, found.start()))
        conditional = CONDITION.search(text) or _A_STEP_FIRST.search(text)
        if of_the_api and not conditional and all(word in promise for word in left):
            return (found[0] + after).strip(" .)")
    return None
