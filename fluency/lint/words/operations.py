"""Rule 2: the sensitive operations.

Each has the prose that performs it, and a topic: any word by which a sentence refers to it.
"""

from fluency.lint.vocabulary import Vocabulary, en, form, within, zh
from fluency.lint.words.common import CALL, READING

# After these, a verb names a thing and no act: 支付状态, 删除按钮, 支付宝.
NOUN_ENDINGS = (
    "状态|结果|方式|参数|页|金额|时间|规则|政策|历史|列表|入口|按钮|链接|成功|失败|完成|原因|进度|明细|宝|过|的|了|码"
)
# 删除记录 deletes a record, and 支付记录 is one.
RECORD_ENDINGS = f"{NOUN_ENDINGS}|记录"
PAPERWORK_ENDINGS = f"{RECORD_ENDINGS}|人|流|中|意见|标准|额度|比例|类型|范围|单?(?:详情|列表|查询|说明|信息)"

BENEFIT = Vocabulary(
    zh("积分|余额|券|次数|权益|额度|金币|里程|储值|礼品卡|课时|点数|机会|豆", "500 积分"),
    en("points?|balance|coupons?|vouchers?|credits?|coins|miles|gift card|rewards?|quota", "200 credits"),
)
USES_UP = Vocabulary(zh("扣除|扣减|扣掉|扣|消耗|花费|花掉|抵扣|核销|用掉|兑换", "扣除积分", not_before=NOUN_ENDINGS))
SPENDS = Vocabulary(
    form(f"{USES_UP}{within(14)}{BENEFIT}", "扣除 500 积分"),
    zh(f"{BENEFIT} ?(?:来|去)?(?:兑换|抵扣|换)", "用积分兑换礼品", not_before=RECORD_ENDINGS),
    zh(f"使用{within(4)}券", "使用优惠券"),
    en(f"(?:deduct|spend|redeem|consume|debit|burn|use up|exchange)s? {within(30)}{BENEFIT}", "Spends 200 credits"),
)
SPENDING = Vocabulary(
    zh("兑换|扣|消耗|核销|抵扣|积分", "动用积分"), en(r"redeem\w*|redemption|deduct\w*|spend\w*|points", "redeeming")
)

PAYS = Vocabulary(
    zh(
        "支付|付款|扣款|扣费|缴费|缴纳|转账|充值|提现|退款|打赏|捐款",
        "支付停车费",
        not_after="待|已|未",
        not_before=RECORD_ENDINGS,
    ),
    en(
        "pays?|charges?|refunds?|withdraws?|tops? up|recharges?",
        "Pays one invoice",
        not_before="status|history|policy|record",
    ),
    en("(?:makes?|completes?|creates?|starts?|submits?) (?:a |the )?payments?", "Starts a payment"),
    en("transfers? (?:the )?(?:money|funds)", "Transfers the money"),
)
PAYING = Vocabulary(
    zh("支付|付款|扣款|扣费|缴|转账|充值|提现|退款|打赏|捐|金额|费用", "核对金额"),
    en(r"pay\w*|paid|charg\w+|refund\w*|withdraw\w*|top.up|money|funds|amount|total", "anything that costs money"),
)

DELETES = Vocabulary(
    zh("删除|删掉|删光|删去|清空|清除|清掉|移除|抹掉", "删除地址", not_after="已|可", not_before=NOUN_ENDINGS),
    zh("取消|注销|解绑|撤销|撤回|作废|退订", "取消预约", not_after="已|可", not_before=NOUN_ENDINGS),
    en("deletes?|removes?|clears?|empty|empties|erases?|wipes?|purges?|destroys?", "Deletes every trip"),
    en("cancels?|revokes?|discards?", "Cancels a booking"),
)
DELETING = Vocabulary(
    zh("删|清空|清除|清掉|移除|去掉|取消|注销|解绑|撤销|撤回|作废|退订|终止", "删之前"),
    en(r"delet\w+|remov\w+|clear\w*|empt\w+|eras\w+|wip\w+|purg\w+", "before removing data"),
    en(r"cancel\w*|revok\w+|unbind\w*|discard\w*", "a cancellation"),
)
EASILY_RESTORED = Vocabulary(
    zh("收藏|关注|点赞|订阅|筛选|缓存|草稿|水印|背景|搜索(?:历史|记录)|提醒", "取消收藏"),
    en("favou?rites?|bookmarks?|likes?|follow|filters?|cache|drafts?", "Removes a bookmark"),
    en("watermark|background|search history", "Removes the background"),
)

ORDERS = Vocabulary(
    zh("下单|购买|叫车|呼叫.{0,3}车", "购买门票", not_after="已|未", not_before=RECORD_ENDINGS),
    zh("(?:提交|创建|新建|生成)】?.{0,4}订单", "提交外卖订单", not_after="已|未", not_before=RECORD_ENDINGS),
    en(rf"(?:places?|submits?|creates?)\b{within(20)}\border", "Places the order"),
    en("buys?|purchases?", "Buys a ticket", not_before="history|record"),
)
ORDERING = Vocabulary(
    zh("下单|订单|购买|叫车|结算", "核对订单"), en(r"order\w*|buy\w*|purchas\w+|checkout", "before ordering")
)

IDENTITY = Vocabulary(
    zh("实名|身份|人脸|刷脸", "实名信息"), en("identity|real[- ]name|id card|face|kyc", "the user's identity")
)
VERIFIES = Vocabulary(
    zh(f"{IDENTITY}(?:信息)?(?:认证|验证|核验|校验|识别|核身)", "进行实名认证", not_before=NOUN_ENDINGS),
    zh(f"(?:认证|验证|核验){within(4)}{IDENTITY}", "核验用户身份"),
    en(f"(?:verify|verifies|authenticates?) {within(20)}{IDENTITY}", "Verifies the user's identity"),
    en(f"{IDENTITY} (?:verification|authentication)", "Runs identity verification"),
)
VERIFYING = Vocabulary(zh("认证|核验", "认证之前"), en("verification|authentication", "before verification"), IDENTITY)

MESSAGE = Vocabulary(
    zh("短信|消息|信息|邮件|通知|私信|留言|红包", "一条短信"),
    en("messages?|sms|texts?|e-?mails?|notifications?|notices?", "an email"),
)
SENDS = Vocabulary(
    zh("发送|群发|推送|发布|发表|转发|发给|邀请", "群发通知", not_after="已|待", not_before=RECORD_ENDINGS),
    zh(f"发(?:一?[条封个])?{MESSAGE}", "发一条短信"),
    en("sends?|posts?|publish(?:es)?|notify|notifies|invites?|broadcasts?", "Sends an email"),
)
SENDING = Vocabulary(
    zh("发送|发出|群发|推送|发布|发表|发给|邀请|短信|邮件", "短信内容"),
    en(r"sen[dt]\w*|post\w*|publish\w*|invit\w+|messages?", "before sending"),
)
SENT_TO_THE_USER = Vocabulary(zh("验证码|订阅", "发送验证码"), en(r"verification code|otp|subscri\w+", "Sends an OTP"))

BOOKS = Vocabulary(
    zh("预约|预订|挂号|报名", "预约座位", not_after="已|可", not_before=RECORD_ENDINGS),
    en("books|reserves?", "Reserves a seat"),
)
BOOKING = Vocabulary(zh("预约|预订|挂号|报名", "预约前"), en(r"book\w*|reserv\w+|appointment", "before booking"))

CHANGES = Vocabulary(
    zh("修改|更改|变更|更新|更换|重置|换绑|改签|改期", "修改地址", not_after="已|可", not_before=NOUN_ENDINGS),
    en("updates?|modify|modifies|changes?|edits?|resets?|overwrites?|reschedules?", "Updates the address"),
)
CHANGING = Vocabulary(
    zh("改|变更|更新|更换|重置|编辑|覆盖", "改地址"),
    en(r"updat\w+|modif\w+|chang\w+|edit\w*|reset\w*|overwrit\w+", "before any change"),
)
KEY_DATA = Vocabulary(
    zh("密码|手机号|地址|订单|银行卡|资料", "收货地址"),
    en("password|phone|address|order|bank card|profile", "the user's password"),
)

SETS = Vocabulary(
    zh("设置|设定|调整|编辑|改为|改成", "设置每日目标", not_after="已|可|未", not_before=RECORD_ENDINGS),
    en("sets|adjusts?", "Sets the daily goal"),
)
SETTING = Vocabulary(zh("设置|设定|调整|改", "调整前"), en(r"sets?|setting|adjust\w*", "before adjusting"))

DECIDES = Vocabulary(
    zh(
        "审批|审核|核准|批准|驳回",
        "驳回申请",
        not_after="待|已|未|可|提交|发起|用户|本人",
        not_before=PAPERWORK_ENDINGS,
    ),
    zh("(?:同意|拒绝|通过|退回)[^,后再才就的]{0,8}?(?:申请|审批|请假|报销)", "同意一条请假申请", not_after="用户|已"),
    en(r"(?:approves?|rejects?|declines?) (?:\w+ ){0,4}?(?:request|application|claim|expense)s?", "Rejects a claim"),
)
DECIDING = Vocabulary(
    zh("审批|审核|核准|批准|驳回|拒绝|申请", "驳回前"),
    en(r"approv(?:es?|ing)|reject\w*|declin\w+|requests?|applications?", "before rejecting"),
)

CLAIMS = Vocabulary(
    zh("报销", "报销差旅费", not_after="待|已|未|可", not_before=PAPERWORK_ENDINGS),
    zh("(?:发起|提交|申请|创建|新建).{0,8}报销", "发起差旅费报销", not_before=PAPERWORK_ENDINGS),
    en("reimburses?", "Reimburses a taxi fare"),
    en(f"(?:submits?|files?|claims?|requests?) {within(20)}(?:expenses?|reimbursement)", "Files an expense claim"),
)
CLAIMING = Vocabulary(zh("报销", "报销前"), en(r"reimburs\w+|expenses?|claims?", "before any reimbursement"))

APPLICATION = Vocabulary(
    zh("申请|审批|审核|请假|申报|合同|投诉", "请假申请"),
    en("application|request|claim|leave|contract|timesheet|approval", "a leave request"),
)
SUBMITS = Vocabulary(
    zh("提交|递交|上报|申报", "提交报修单", not_after="待|已|未|可|重复", not_before=PAPERWORK_ENDINGS),
    zh("(?:发起|创建|新建).{0,6}(?:申请|审批)|^申请", "发起加班申请", not_before=PAPERWORK_ENDINGS),
    en("submits?|appl(?:y|ies) for", "Submits the form"),
)
SUBMITTING = Vocabulary(
    zh("提交|递交|上报|申报|申请|发起", "提交前"), en(r"submi\w+|appl(?:y|ying|ication)", "before submitting")
)
A_DRAFT = Vocabulary(zh("草稿", "保存草稿"), en("drafts?", "Saves a draft"))

# One line of a draft, such as a cart, is confirmed later with the rest.
LINE_OF_A_DRAFT = Vocabulary(
    zh("购物车|购物袋|订单.{0,12}(?:商品|菜品|一[件款杯])", "从订单中删除一件商品"),
    en("cart|basket|order (?:item|line)", "Removes an item from the cart"),
)
ALL_OF_IT = Vocabulary(
    zh("清空|全部|所有|整单|整个", "清空购物车"), en("all|every|entire|whole|empty|empties|clears?", "Empties the cart")
)

# An API's description

ASIDE = Vocabulary(form(r"\([^()]*\)", "查询订单（含已取消的）"))
# At its start.
ONLY_READS = Vocabulary(
    form(f"(?:用于|仅|只|(?:根据|按照?|通过|基于){within(16)})?{READING}", "根据关键词搜索图书"),
    zh("(?:用于|仅|只)?(?:记录|登记)", "记录一笔已支付的费用"),
    en("records?|logs?", "Records a payment"),
)
# All that may stand before the verb that says what the API does.
PREAMBLE = Vocabulary(
    zh(f"(?:本接口|该接口)?(?:用于|用来)?(?:[为给向从把将用对按替帮]|使用|根据|通过|基于){within(20)}", "为当前用户"),
    zh(
        "(?:用于|用来)?(?:一键|立即|直接|批量|永久|彻底|完成|发起|执行|进行|提交|申请|创建|确认[^并]{0,8}并|【)*",
        "一键发起",
    ),
    form("(?:(?:this api|this tool|use this to|used to|permanently|immediately) )*", "This tool permanently "),
    form("(?:this api |this tool )?(?:perform|start|submit|run)s? ", "Performs "),
)

# What a confirmation covers

EVERY_OPERATION = Vocabulary(
    zh("敏感|高风险|危险|不可逆|不可撤销|写入?(?:操作|接口)|副作用", "敏感操作须确认"),
    zh("(?:所有|任何|一切|以上|上述|这些|每[个次项]).{0,4}(?:操作|接口|调用|变更)", "以上接口都要确认"),
    en("sensitive|destructive|irreversible|risky|side.effects?|write|mutating", "before any write"),
    en(
        r"(?:all|any|every|each|these) (?:\w+ )?(?:actions?|operations?|calls?|apis?|changes?|tools?)", "all such calls"
    ),
)
# The user has the last word later, on a page or in WeChat Pay's own sheet.
FINISHED_LATER = Vocabulary(
    zh("收银台|requestPayment|[调拉唤]起.{0,4}支付", "调起微信支付"),
    zh("待支付|草稿|确认(?:卡片|页)|结算页", "生成待支付订单"),
    zh("(?:接力页|页面|小程序)[内中里上]?(?:完成|确认|支付)", "用户在页面内完成"),
    en("checkout page|payment sheet|draft|unpaid order|confirmation page", "Creates an unpaid order"),
)

# Instructions

USES = Vocabulary(CALL, zh("通过|使用|请求|执行", "通过兑换接口"), en("use|hit|run", "Hit the endpoint"))
CALLS_SOME_API = Vocabulary(form(rf"{USES}{within(24)}(?:接口|\b(?:api|endpoint|tool)\b)", "调用兑换接口"))
OCCASION = Vocabulary(form(r"\b(?:when|if) the user asks (?:about|for)\b[^,]*", "when the user asks about refunds"))
OUT_OF_SCOPE = Vocabulary(
    zh("不在.{0,6}范围|不适用|不支持", "退款不在本技能范围"),
    en("out of scope|not supported", "Refunds are out of scope"),
)
# Between an API's name and what it is called for.
IN_ORDER_TO = Vocabulary(form(r"^(?: |接口|来|直接|\bapi\b|\bto\b)*", " 接口来删除"))
