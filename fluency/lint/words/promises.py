"""Rule 4: what an API can promise, and how its description takes that back."""

from fluency.lint.vocabulary import Vocabulary, en, form, zh
from fluency.lint.words.common import CAMEL_OR_SNAKE_NAME

# Abilities, and the things on which they work

OPENS = Vocabulary(
    zh("打开|跳转|跳到|跳至|进入|唤起|拉起|前往|开启", "打开结果页"),
    zh("(?:展示|显示)(?=.{0,6}页)|(?<=页面)展示", "展示小票页面"),
    en("(?:open|redirect|jump)(?:s|ed|ing)?|navigat(?:e[sd]?|ion)|launch(?:es|ed|ing)?", "Opens the page"),
    en("(?:take|bring|send)s? the user|(?:show|display)s?(?= .{0,20}page)", "Takes the user to the result"),
)
PAGE = Vocabulary(zh("页面?|界面|小程序", "任何页面"), en("pages?|screens?|anywhere", "any page"))
SENDS = Vocabulary(
    zh("发送|发出|推送|发给|通知", "发送通知"), en("sends?|sending|sent|deliver(?:s|ed)?|notify", "Sends it")
)
MESSAGE = Vocabulary(zh("消息|短信|通知|邮件", "短信"), en("messages?|notifications?|sms|e-?mails?", "an email"))
PAYS = Vocabulary(
    zh("支付|扣款|付款|扣费", "完成扣款"), en("pays?|paying|paid|charge[sd]?|take payment", "Charges the card")
)
MONEY = Vocabulary(zh("款项|费用", "任何费用"), en("payment|money|user|card", "any money"))
ORDERS = Vocabulary(
    zh("下单|(?:提交|创建|生成)订单", "创建订单"),
    en("(?:place|submit|create)s? (?:the |an? |any )?orders?", "Places an order"),
)
SUBMITS = Vocabulary(
    zh("提交", "提交报修单", not_before="订单"),
    en("submit(?:s|ted)?", "Submits a report", not_before="(?:the |an? |any )?order"),
)
DELETES = Vocabulary(
    zh("删除|清空|移除", "删除记录"), en("(?:delete|remove)[sd]?|clear(?:s|ed|ing)?", "Deletes a record")
)
SAVES = Vocabulary(
    zh("保存|修改|更新|写入", "保存地址"), en("(?:save|update|change|store)[sd]?|modify|persist(?:s|ed)?", "Saves it")
)
RECORDS = Vocabulary(zh("数据|记录|内容", "任何数据"), en("data|records?", "any data"))
CANCELS = Vocabulary(zh("取消", "取消订单"), en("cancel(?:s|l?ed|lation)?", "Cancels it"))
REFUNDS = Vocabulary(zh("退款|退钱", "发起退款"), en("refund(?:s|ed|ing)?", "Refunds it"))
BOOKS = Vocabulary(zh("预约|预订|订座", "预订座位"), en("book(?:s|ed|ing)?|reserve[sd]?", "Books a seat"))
INVITES = Vocabulary(zh("邀请", "邀请好友"), en("invite[sd]?", "Invites friends"))
PEOPLE = Vocabulary(zh("人|好友|朋友", "任何人"), en("anyone|friends", "anyone"))
EXPORTS = Vocabulary(zh("下载|导出", "导出清单"), en("(?:download|export)(?:s|ed|ing)?", "Downloads the report"))
FILES = Vocabulary(zh("文件", "任何文件"), en("files?", "any file"))
GIVES_DIRECTIONS = Vocabulary(zh("导航", "导航到门店"), en("gives? directions", "Gives directions"))
DIALS = Vocabulary(zh("拨打|拨号", "拨打客服"), en("dial(?:s|l?ed)?", "Dials the shop"))
PHONE = Vocabulary(zh("电话", "电话"), en("number", "the number"))
ISSUES = Vocabulary(zh("开具|开票", "开具发票"), en("issue[sd]?", "Issues an invoice"))
INVOICE = Vocabulary(zh("发票", "发票"), en("invoices?", "invoices"))
REDEEMS = Vocabulary(zh("兑换|领取", "领取优惠券"), en("(?:redeem|claim)(?:s|ed|ing)?", "Redeems a voucher"))
IS_LIVE = Vocabulary(zh("实时", "实时位置"), en("real[ -]time|live", "Live position"))
LIVE_DATA = Vocabulary(zh("数据|信息|的", "实时的"), en("data", "live data"))

# Promises that are none

# Before the ability: 查询可预约的时段 and "lists orders to cancel" promise no booking and no cancelling.
NOT_A_PROMISE = Vocabulary(
    zh("查询|查看|获取|搜索|列出|返回|生成|预览", "查询可预约的时段", not_before=".*并"),
    en(r"(?:get|list|return|search|check|preview|find)\w*", "Lists orders to cancel"),
    zh("不|非|无法|未|供|以便|可$", "供用户下载"),
    en("not|never|without|no|for|so that|used", "An id for opening it"),
)
# After it.
MAKES_A_NOUN = Vocabulary(zh("的|状态|记录|参数|链接|方式", "状态"), en("status|history|link|url", "link"))

# Denials

DOES_NOT = Vocabulary(
    zh("不会|不支持|不负责|不具备|不能|无法|不做|不执行|不进行|不提供|不发起|不触发|不产生", "不负责"),
    zh("不是|并未|并非|没有|不|非|需要?(?:用户)?(?:自行|手动)", "需用户自行"),
    form(r"\b(?:(?:does|do|will|can|is) ?not|doesn't|won't|can't|isn't) ", "It does not open"),
    form(r"\b(?:never|without|no(?: page)?|unable to) ", "It never opens"),
)
REALLY = Vocabulary(
    zh("实际|真正|真的|被|发生|执行|进行|任何|页面|自动|直接|[为帮替]用户", "真正"),
    form("(?:actually|really|itself|perform|support|do|any) ", "actually open"),
)
# Straight before the ability.
DENIAL = Vocabulary(
    form(f"{DOES_NOT}{REALLY}*", "不会真正"),
    form(r"\b(?:no|nothing)(?: \w+){0,2} (?:is|are|gets|will be) (?:actually |ever )?", "No page is ever opened"),
)

# All that may stand before a denial that is about the API.
# 已发货的订单不能取消 has a subject of its own: it is a limit.
THE_API_ITSELF = Vocabulary(
    zh("[本该此]?(?:接口|工具)|本身|数据|结果|页面", "本接口"),
    zh("实际上?|但是?|并|也|且|而|注意|能力说明|目前|当前|暂时?", "但目前"),
    en("it|this|the|api|tool|call|and|itself|note|however|data|page", "This tool"),
    CAMEL_OR_SNAKE_NAME,
    form(r"(?:仅|只|\bonly\b|\breturns\b|.*\().*", "仅返回 ID 而"),
    form("[ `*>-]", "- "),
)
# What may follow a denial without narrowing it.
FILLER = Vocabulary(
    zh("任何|对应的?|相应的?|该|这个|操作|功能|能力|动作|到|给用户", "相应的操作"),
    en("the|an?|any|anything|to|it|them|itself|at all|for the user", "anything at all"),
    en("is|are|performed|happens|occurs|takes place", "takes place"),
    form("[.)]", "."),
)
A_STEP_COMES_FIRST = Vocabulary(zh("[前后],|否则|确认", "用户确认前，不会删除"))
# 不会直接删除 usually goes on to say what comes first.
NOT_BY_ITSELF = Vocabulary(zh("自动|直接|自行|手动", "不会自动跳转"))
ONLY_RETURNS = Vocabulary(
    zh("(?:仅|只)(?:会|负责)?(?:返回|生成|提供)", "仅返回 ID"),
    en("(?:only|just|merely) returns?|returns? (?:only|just)", "It merely returns an id"),
)
