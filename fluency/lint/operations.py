"""Which APIs and instructions perform a sensitive operation."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from fluency.lint.language import READING, READING_WORDS, Pattern, is_forbidden, name_words, pattern, vocabulary, within

_ENTITLEMENT = vocabulary(
    "积分|余额|券|次数|权益|额度|金币|里程|储值|礼品卡|课时|点数|机会|豆",
    "points?|balance|coupons?|vouchers?|credits?|coins|miles|gift card|rewards?|quota",
)
_MESSAGE = vocabulary(
    "短信|消息|信息|邮件|通知|私信|留言|红包", "messages?|sms|texts?|e-?mails?|notifications?|notices?"
)
_IDENTITY = vocabulary("实名|身份|人脸|刷脸", "identity|real[- ]name|id card|face|kyc")
# 支付状态 and 删除记录的入口 are things, not acts.
_NOT_A_NOUN = (
    "(?!状态|结果|方式|参数|页|金额|时间|规则|政策|历史|列表|入口|按钮|链接|成功|失败|完成|原因|进度|明细"
    "|宝|过|的|了|码)"
)
_ANYTHING = pattern("")
_NOTHING = pattern("(?!)")


@dataclass(frozen=True)
class Operation:
    kind: str
    verbs: frozenset[str]
    """Words of an API's name that suggest it. The description must bear them out with a word of `topic`."""
    action: Pattern
    """Prose that performs it."""
    topic: Pattern
    """Any word by which a sentence refers to it."""
    grave: Pattern = _ANYTHING
    """Without these words, an unconfirmed one is only a warning."""
    slight: Pattern = _NOTHING
    """With these, likewise."""


def _operation(kind: str, verbs: str, action: Pattern, topic: str, **weight: Pattern) -> Operation:
    return Operation(kind, frozenset(verbs.split()), action, pattern(topic), **weight)


OPERATIONS = (
    _operation(
        "spend",
        "redeem exchange consume deduct spend",
        pattern(
            rf"(?:扣除|扣减|扣掉|扣|消耗|花费|花掉|抵扣|核销|用掉|兑换){_NOT_A_NOUN}{within(14)}{_ENTITLEMENT}",
            rf"{_ENTITLEMENT} ?(?:来|去)?(?:兑换|抵扣|换){_NOT_A_NOUN}(?!记录)|使用{within(4)}券",
            rf"\b(?:deduct|spend|redeem|consume|debit|burn|use up|exchange)s?\b{within(30)}{_ENTITLEMENT}",
        ),
        vocabulary("兑换|扣|消耗|核销|抵扣|积分", r"redeem\w*|redemption|deduct\w*|spend\w*|points"),
    ),
    _operation(
        "payment",
        "pay transfer recharge withdraw refund charge donate payment",
        pattern(
            rf"(?<![待已未])(?:支付|付款|扣款|扣费|缴费|缴纳|转账|充值|提现|退款|打赏|捐款){_NOT_A_NOUN}(?!记录)",
            r"\b(?:pays?|charges?|refunds?|withdraws?|tops? up|recharges?)\b(?! (?:status|history|policy|record))",
            r"\b(?:makes?|completes?|creates?|starts?|submits?) (?:a |the )?payment",
            r"\btransfers? (?:the )?(?:money|funds)",
        ),
        vocabulary(
            "支付|付款|扣款|扣费|缴|转账|充值|提现|退款|打赏|捐|金额|费用",
            r"pay\w*|paid|charg\w+|refund\w*|withdraw\w*|top.up|money|funds|amount|total",
        ),
    ),
    _operation(
        "delete",
        "delete del remove clear empty cancel erase wipe purge destroy unbind revoke terminate discard",
        pattern(
            rf"(?<![已可])(?:删除|删掉|删光|删去|清空|清除|清掉|移除|取消|注销|解绑|撤销|作废|退订|抹掉){_NOT_A_NOUN}",
            r"\b(?:deletes?|removes?|clears?|empty|empties|cancels?|erases?|wipes?|purges?|destroys?|revokes?|discards?)\b",
        ),
        vocabulary(
            "删|清空|清除|清掉|移除|去掉|取消|注销|解绑|撤销|作废|退订|终止",
            r"delet\w+|remov\w+|clear\w*|empt\w+|cancel\w*|eras\w+|wip\w+|purg\w+|revok\w+|unbind\w*|discard\w*",
        ),
        slight=pattern(
            vocabulary(
                "收藏|关注|点赞|订阅|筛选|缓存|草稿|水印|背景|搜索(?:历史|记录)|提醒",
                "favou?rites?|bookmarks?|likes?|follow|filters?|cache|drafts?|watermark|background|search history",
            )
        ),
    ),
    _operation(
        "order",
        "buy purchase checkout",
        pattern(
            rf"(?<![已未])(?:下单|购买|叫车|呼叫.{{0,3}}车|(?:提交|创建|新建|生成)】?.{{0,4}}订单){_NOT_A_NOUN}(?!记录)",
            rf"\b(?:places?|submits?|creates?)\b{within(20)}\border\b|\b(?:buys?|purchases?)\b(?! (?:history|record))",
        ),
        vocabulary("下单|订单|购买|叫车|结算", r"order\w*|buy\w*|purchas\w+|checkout"),
    ),
    _operation(
        "verification",
        "verify authenticate certify",
        pattern(
            rf"{_IDENTITY}(?:信息)?(?:认证|验证|核验|校验|识别|核身){_NOT_A_NOUN}|(?:认证|验证|核验){within(4)}{_IDENTITY}",
            rf"\b(?:verify|verifies|authenticates?)\b{within(20)}{_IDENTITY}",
            rf"{_IDENTITY} (?:verification|authentication)",
        ),
        vocabulary("认证|核验", "verification|authentication") + "|" + _IDENTITY,
        grave=pattern(_IDENTITY),
    ),
    _operation(
        "send",
        "send post publish notify invite broadcast",
        pattern(
            rf"(?<![已待])(?:发送|群发|推送|发布|发表|转发|发给|邀请){_NOT_A_NOUN}(?!记录)|发(?:一?[条封个])?{_MESSAGE}",
            r"\b(?:sends?|posts?|publish(?:es)?|notify|notifies|invites?|broadcasts?)\b",
        ),
        vocabulary(
            "发送|发出|群发|推送|发布|发表|发给|邀请|短信|邮件", r"sen[dt]\w*|post\w*|publish\w*|invit\w+|messages?"
        ),
        grave=pattern(_MESSAGE),
        slight=pattern(vocabulary("验证码|订阅", "verification code|otp|subscri\\w+")),
    ),
    _operation(
        "booking",
        "book reserve",
        pattern(rf"(?<![已可])(?:预约|预订|挂号|报名){_NOT_A_NOUN}(?!记录)", r"\b(?:books|reserves?)\b"),
        vocabulary("预约|预订|挂号|报名", r"book\w*|reserv\w+|appointment"),
        grave=_NOTHING,
    ),
    _operation(
        "change",
        "update modify edit change reset rename reschedule overwrite replace",
        pattern(
            rf"(?<![已可])(?:修改|更改|变更|更新|更换|重置|换绑|改签|改期){_NOT_A_NOUN}",
            r"\b(?:updates?|modify|modifies|changes?|edits?|resets?|overwrites?|reschedules?)\b",
        ),
        vocabulary("改|变更|更新|更换|重置|编辑|覆盖", r"updat\w+|modif\w+|chang\w+|edit\w*|reset\w*|overwrit\w+"),
        grave=pattern(
            vocabulary("密码|手机号|地址|订单|银行卡|资料", "password|phone|address|order|bank card|profile")
        ),
    ),
)

_READS = pattern(rf"^(?:用于|仅|只|(?:根据|按照?|通过|基于){within(16)})?(?:{READING}|记录|登记|records?\b|logs?\b)")
_ASIDE = re.compile(r"\([^()]*\)")
# What may stand before the verb that says what an API does.
_PREAMBLE = pattern(
    rf"^(?:本接口|该接口)?(?:用于|用来)?(?:[为给向从把将用对按替帮]|使用|根据|通过|基于){within(20)}$",
    r"^(?:用于|用来)?(?:一键|立即|直接|批量|永久|彻底|完成|发起|执行|进行|提交|申请|创建|确认[^并]{0,8}并|【)*$",
    r"^(?:this (?:api|tool) |use this to |used to |permanently |immediately |performs? |starts? |submits? |runs? )*$",
)
_WHOLE = pattern(vocabulary("清空|全部|所有|整单|整个", "all|every|entire|whole|empty|empties|clears?"))
_DRAFT_LINE = pattern(
    vocabulary("购物车|购物袋|订单.{0,12}(?:商品|菜品|一[件款杯])", "cart|basket|order (?:item|line)")
)


class Act(NamedTuple):
    operation: Operation
    grave: bool


def only_reads(name: str, opening: str) -> bool:
    return next(iter(name_words(name)), "") in READING_WORDS or bool(_READS.search(_ASIDE.sub("", opening)))


def act_of_api(name: str, opening: str) -> Act | None:
    """From an API's name and its description's first sentence."""
    words = name_words(name)
    opening = _ASIDE.sub("", opening)
    whole = f"{' '.join(words)} {opening}"
    for operation in OPERATIONS:
        if operation.verbs & {*words[:1], *words[-1:]} and operation.topic.search(opening or whole):
            return _weighed(operation, whole)
    for operation in OPERATIONS:
        found = operation.action.search(opening)
        if found and _PREAMBLE.search(opening[: found.start()]) and not is_forbidden(opening, found.start()):
            return _weighed(operation, whole)
    return act_of_words(" ".join(words), anchored=True)


def act_of_words(text: str, *, anchored: bool = False) -> Act | None:
    """The operation that a clause tells the AI to perform."""
    for operation in OPERATIONS:
        found = operation.action.match(text) if anchored else operation.action.search(text)
        if (
            found
            and not is_forbidden(text, found.start())
            and not re.search(READING, text[: found.start()], re.I | re.A)
        ):
            act = _weighed(operation, text)
            # A name that its description does not bear out is weak evidence.
            return act._replace(grave=False) if anchored else act
    return None


def _weighed(operation: Operation, text: str) -> Act:
    # One line of a draft, such as a cart, is confirmed later with the rest.
    draft_line = operation.kind in ("delete", "change") and _DRAFT_LINE.search(text) and not _WHOLE.search(text)
    return Act(operation, bool(operation.grave.search(text) and not operation.slight.search(text) and not draft_line))
