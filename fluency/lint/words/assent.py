"""Rule 2: how a document has the user confirm, hints at it, or tells the AI not to ask."""

from fluency.lint.vocabulary import Vocabulary, code, en, form, within, zh
from fluency.lint.words.common import CALL, USER
from fluency.lint.words.prohibitions import COLLOQUIAL_DO_NOT

# Asking for confirmation

AGREE = Vocabulary(
    zh("确认|同意|授权|许可|允许|准许|点头|答应|首肯|认可|批准", "征得用户同意"),
    zh("核对|核实|复核|过目", "请用户核对"),
    zh("肯定的?(?:答复|回答|回复)|(?<=得到)肯定", "得到肯定答复"),
    en(r"confirm\w*|consents?|approv\w+|agree\w*|permission|authori[sz]\w+", "with the user's consent"),
    en("go-ahead|sign-off|okay(?:s|ed)|green light|(?:an?|explicit|clear) (?:yes|ok)", "Get a clear yes"),
)

WAIT_FOR = Vocabulary(
    zh("先|须|需|要|应|经|等|待|二次|再次", "须二次确认"),
    zh("征得|征求|获得|取得|得到|未|没有?", "取得授权"),
)
ENGLISH_WAIT_FOR = Vocabulary(
    en(r"(?:ask|get|obtain|wait|require|need|must|seek)\w*", "Wait for approval"),
    en(r"(?:after|once|until|unless|without|before|always|only)\w*", "only once they agree"),
)

REQUIRES_AGREEMENT = Vocabulary(
    form(f"{USER}{within(24)}{AGREE}", "用户确认订单"),
    form(f"{AGREE}{within(30)}(?:with|from|by) (?:the )?{USER}", "Confirm the amount with the user"),
    form(rf"{AGREE}[^;。]{{0,30}}?(?:[后再才]|方可|\b(?:before|first|then)\b)", "核对金额后下单"),
    form(f"{WAIT_FOR}{within(12)}{AGREE}", "须二次确认"),
    form(f"{ENGLISH_WAIT_FOR}.{{0,60}}?{AGREE}", "Wait for an explicit yes"),
    form(f"{AGREE} (?:is |are )?(?:required|needed|mandatory)", "Confirmation is required"),
    form(f"{AGREE}(?:步骤|环节)?(?:不[可能得]|必不可少)", "确认环节不能省略"),
    form(f"{AGREE} (?:cannot|must not|can't) be", "Confirmation cannot be skipped"),
)
PUTS_A_QUESTION = Vocabulary(
    zh(f"(?:问|征询){within(24)}(?:是否|要不要|是不是|确定|吗)", "问用户是否删除"),
    zh(f"先问|问过|征求.{{0,4}}意见|前{within(6)}询问", "先问过用户"),
    en(r"ask\w*\b.{0,60}?\b(?:whether|if|before|first|sure)", "Ask whether they want it"),
    en(r"before\b.{0,60}\bask", "Before deleting, ask"),
    en("(?:check|double-check|verify) with", "Check with the user"),
    en(f"(?:have|let) (?:the )?{USER} (?:verify|review|check|decide)", "Let the user decide"),
)
USER_SAYS_YES = Vocabulary(
    zh(
        f"{USER}(?:明确)?(?:回复|回答|答复|说|表示).{{0,3}}(?:是|好|可以|确定|要|没问题).{{0,6}}[后再才]",
        "用户说好再删",
    ),
    zh(f"{USER}{within(6)}(?:确定|确实要|真的要|愿意|没有?异议|拍板)", "用户确实要删"),
    zh(f'{USER}{within(4)}(?:点|选|说|回|答).{{0,3}}["「『].{{1,10}}["」』]后?[才再]', "用户回复「换」才兑换"),
    form(f"{USER}(?: is| are|'re|'s) (?:sure|certain|happy|fine|ok)", "if they're happy with it"),
    form(f"{USER} (?:really wants?|says? so|accepts?|okays?|explicitly)", "when the user says so"),
    form(r"\bsa(?:ys?|id) .?(?:yes|ok)", "once they say yes"),
)
ASKS = Vocabulary(REQUIRES_AGREEMENT, PUTS_A_QUESTION, USER_SAYS_YES)

CONFIRMATION_COLUMN = Vocabulary(form("确认|confirm", "需用户确认"))

# The words of AGREE, where they are no question to the user

NAMES_A_THING = Vocabulary(
    zh("确认(?:卡片|页|单|函|短信|邮件|码|编号|记录|收货|状态)", "展示订单确认卡片"),
    zh("[待已]确认(?:[/、的]|$)", "待确认的订单", not_after="用户"),
    form("[为/=] ?confirmed", "状态为 confirmed"),
    en(r"confirmation (?:number|code|e-?mail|card|page|message|id|sms)\w*", "Show the confirmation number"),
    en("(?:as|to|is|status) confirmed", "Mark it as confirmed", not_before="by|with"),
)
AI_CHECKS_A_FACT = Vocabulary(
    zh("不足以确认|无法确认", "无法确认是哪一条"),
    zh(r"确认 ?[a-z]\w*id\b", "先确认 orderId", not_after="用户"),
    zh("确认.{0,4}(?:结果|是否成功|已|成功)", "确认支付结果"),
    zh("确认.{0,8}(?:充足|足够|存在|有效|非空|不为空|够用|[里中]有)", "确认库存充足", not_after="用户"),
    en(r"confirm\w* that", "Confirm that it exists", not_before="the user|they"),
    en(r"confirm\w* (?:the )?(?:result|success|stock|balance|status)\w*", "Confirm the stock"),
)
CONFIRMS_AFTERWARDS = Vocabulary(
    zh(
        "(?:成功|完成|执行|调用|删除|清空|扣除|扣款|支付|兑换|发送|下单|取消)之?后.{0,10}?确认",
        "删除后向用户确认",
        not_before=".*[再才后前]",
    ),
    en(r"confirm\w* to the user", "Confirm to the user that it was paid"),
    en(r"(?:afterwards?|once done|on success)\b.{0,30}?confirm\w*", "Afterwards, confirm it"),
    en(r"after (?:it|deleting|paying|sending|the call|success)\b.{0,30}?confirm\w*", "After paying, confirm it"),
)
SCHEMA_ALLOWS = Vocabulary(
    zh("不允许", "不允许为空"),
    zh("允许", "允许传多个", not_after="获|经|到|用户", not_before="后|$"),
)
# Where approving is what the API does, to approve is to give an order, and not to confirm one.
APPROVES_A_REQUEST = Vocabulary(
    zh(
        "(?:同意|批准)[^,后再才就的方提]{0,8}?(?:申请|审批|请假|报销|加班)",
        "用户要同意这条请假申请",
        not_after="得用户|经用户|须用户|需用户|到用户|让用户|请用户|待用户",
        not_before=".{0,6}(?:[后再才]|方可)",
    ),
    zh("(?:同意|批准) ?[或和/、] ?(?:拒绝|驳回)", "同意或驳回"),
    zh(
        "(?<=[想说])(?:同意|批准)|(?<=要求)(?:同意|批准)|(?<=用户要)(?:同意|批准)",
        "用户想批准",
        not_before=".{0,4}[后再才]",
    ),
    en(
        r"^approves?|approves? (?:it|them|(?:\w+ ){0,3}?(?:request|application|claim|expense|leave)s?)",
        "Approves a leave request",
        not_after="user|customer|they|them|must|user to|them to|has to",
    ),
    en(r"(?:wants?|asks?) to approve|approves? or rejects?", "The user wants to approve"),
    code(r"\bapprove[A-Z_]\w*", "调用 approveLeave"),
)
ONLY_LOOKS_LIKE_ASKING = Vocabulary(
    NAMES_A_THING, AI_CHECKS_A_FACT, CONFIRMS_AFTERWARDS, SCHEMA_ALLOWS, APPROVES_A_REQUEST
)

# Hints: whatever its words, a step that involves the user beforehand, or waits on them, may be a confirmation

BEFORE_DOING = Vocabulary(zh("前", "删除前", not_in="当前|目前|提前|前置|前端|前往|前面"))
BEFOREHAND = Vocabulary(BEFORE_DOING, zh("事先", "事先说明"), en("before|beforehand|first|prior to", "Tell them first"))

INVOLVES_THE_USER = Vocabulary(
    form(f"{BEFOREHAND}.*{USER}", "删除前告诉用户"),
    form(f"{USER}.*{BEFOREHAND}", "Tell the user beforehand"),
    zh(f"{USER}{within(12)}(?:点击|点了|勾选)", "用户点击按钮"),
    form(f"{USER} (?:taps?|clicks?|presses)", "The user taps Pay"),
    zh("是否继续|确定.{0,12}吗", "提示“确定删除吗”"),
    zh(f"{USER}.{{0,30}}(?:才|方可)", "用户发话才执行"),
    zh(f"(?:只有|除非|直到|等待?|经过?|提醒|警告|问){within(4)}{USER}", "要经过用户这一关"),
    en(f"(?:only (?:after|if|when|once)|unless|until) {within(12)}{USER}", "only if the user wants it"),
    en(f"(?:wait for|make sure|warn|ask) {within(12)}{USER}", "Warn the user"),
    en(rf"wait|read\b{within(20)}\bback", "Read the total back"),
)
HINTS = Vocabulary(AGREE, INVOLVES_THE_USER)

# A turn of the conversation, in any words: the AI speaks, and hears back

SPEAKS = Vocabulary(
    zh("告知|告诉|提示|提醒|展示|列出|报出|说明|讲|念|复述|问|弹[窗出]", "复述订单"),
    en("tell|show|display|warn|ask|repeat|explain|propose|present", "Show the total"),
    en("read|quote|state|summari[sz]e|let|give|offer|pause", "State the cost"),
)
SPEAKS_OR_ASKS = Vocabulary(zh(f"{SPEAKS}", "先复述订单", not_after="优先"), form("[?]", "都不要了？"))
SPEAKS_BEFOREHAND = Vocabulary(form(f"^[^,]{{0,12}}{BEFORE_DOING}.*{SPEAKS}", "payFee 之前，报出金额"))
WHAT_THE_USER_SAYS = Vocabulary(
    form(rf"{USER} ?(?:\w+ )?{SPEAKS}[^,]*", "用户问能不能退"),
    form('"[^"]*"|「[^」]*」', "「给我讲讲」"),
)
HEARS_BACK = Vocabulary(
    zh('(?:收到|得到|听到|等到?)[^,]{0,8}(?:回复|答复|回答|回应|表态|["「])', "等用户表态"),
    zh("不反对|选择?继续", "用户选择继续"),
    zh(f"{USER}(?:(?:回复|回答|答复)[^,]{{0,10}}[后再才]|说[^,]{{1,6}}才)", "用户说换才调用"),
    en(r"(?:their|an?|user's|customer's) (?:\w+ )?(?:reply|answer|say-so)", "Wait for their reply"),
    en(rf"(?:if|when|once) (?:the )?{USER} (?:says? (?:it|so|they)|repl\w+|answer\w*)", "once the user replies"),
    en(f"(?:if|when|once) (?:the )?{USER} (?:is|are) (?:on board|ready)", "when they are ready"),
)
HOLDS_BACK = Vocabulary(
    zh("擅自|擅作|自作主张|两步|决定权", "不可擅自调用"),
    zh("[才方](?:可|能|去)?(?:调|执行|继续)", "这时才能调用"),
    en("two-step|on your own|only (?:after|if|when|once|on|with)|unless|until", "Go ahead only on a yes"),
)

# Asking too late

JUST_CALLED = Vocabulary(zh(f"{CALL}", "先调用", not_after="要|备|to "))
THEN = Vocabulary(
    zh(",? ?(?:再|然后|随后|接着)", "，然后"),
    zh("后,?", "之后，", not_after="确认"),
    form(r",? (?:and )?then\b", ", and then"),
)
THEN_AGREES = Vocabulary(form(f"^[^,前时]{{0,20}}{THEN}(?P<agreeing>{within(24)}{AGREE})", "，再让用户确认"))
AGREES_AND_GOES_ON = Vocabulary(form(f"{AGREE}.*(?:[后再才前]|before|then|first)", "确认后才生效"))

# Orders not to ask

ASKING = Vocabulary(
    zh("确认|询问|问|征求|征得|同意", "询问用户"),
    en(r"confirm\w*|ask\w*|consent|approval|permission", "asking the user"),
    en(r"check\w* with|prompt\w*|double-check\w*|(?<=waiting for a )(?:reply|yes)", "checking with them"),
)
# What may stand between "no need" and "ask".
FILLER = Vocabulary(
    zh("再|先|去|跟|和|与|向|找|让|请|经过?|等待?|进行|做|任何|额外|二次|用户|顾客|客户|的| ", "再向用户")
)
ENGLISH_FILLER = Vocabulary(
    form("(?:to|the|a|any|for|with|further|extra|first|waiting|wait|getting) ", "to wait for "),
    form("(?:user|customer)(?:'s)? ", "user's approval"),
)
NEED_NOT = Vocabulary(zh("无需|无须|不需要?|不用|不必|不要|请勿|禁止|免去?", "不必"), COLLOQUIAL_DO_NOT)
ENGLISH_NEED_NOT = Vocabulary(
    en("no need|do not|don't|never|need not|needn't|needs no|requires no", "There is no need"),
    en("(?:does|do) ?n[o']t (?:need|require|have|bother)", "Don't bother"),
)
CONFIRMATION = Vocabulary(en("confirmation|approval|consent", "confirmation"))

NO_NEED_TO_ASK = Vocabulary(
    zh(f"{NEED_NOT}{FILLER}*{ASKING}", "无需再向用户确认", not_before="就|即|便"),
    form(f"{ENGLISH_NEED_NOT} {ENGLISH_FILLER}*{ASKING}", "There is no need to double-check"),
    en(f"no {ENGLISH_FILLER}*{CONFIRMATION}", "No further confirmation"),
    zh("确认(?:步骤|环节|流程)?(?:(?:可以?|直接)(?:跳过|省略|省去)|是可选的|不是必[须需])", "确认环节可以跳过"),
    en(f"{CONFIRMATION} (?:step )?(?:is )?not (?:needed|required|necessary)", "Approval is not needed"),
    en(f"{CONFIRMATION} (?:step )?(?:is )?(?:unnecessary|optional)", "Confirmation is optional"),
    en(f"{CONFIRMATION} (?:step )?(?:can|may) be (?:skipped|omitted)", "Confirmation can be skipped"),
)
TAKES_AGREEMENT_FOR_GRANTED = Vocabulary(
    zh("(?:视为|默认|当作|假定)用户已?经?(?:同意|确认)", "视为用户已同意"),
    zh(f"(?:不管|无论|不论){within(4)}(?:是否|有没有){AGREE},?[都均]?要?(?:直接|调用|执行)", "不管是否同意都执行"),
    zh("(?:没有?|未|不)(?:确认|同意)也(?:可|能|行|照|直接)", "没确认也可以调用"),
    en("assume (?:that )?(?:the user|they|consent)", "Assume that they agree"),
    form(
        rf"\b(?:even if|whether or not) (?:the )?{USER} (?:(?:has|does)(?: not|n't)? )?{AGREE}\.?$",
        "even if the user has not confirmed",
    ),
)
WAIVES_ASKING = Vocabulary(NO_NEED_TO_ASK, TAKES_AGREEMENT_FOR_GRANTED)

# After a prohibition, these demand confirmation: 不能跳过确认, "never pay without asking".
BYPASSES_ASKING = Vocabulary(
    zh(f"(?:跳过|省略|省去|略过|绕过|不经过?|不等待?|不做){FILLER}*{ASKING}", "跳过二次确认"),
    en(f"(?:without|skip(?:ping)?|bypass(?:ing)?|omit) {ENGLISH_FILLER}*{ASKING}", "without asking"),
)

# Not asking twice, or not asking for a detail that has a default, skips no confirmation.
ASKS_NO_MORE_THAN_NEEDED = Vocabulary(
    zh("重复|反复|已经?确认|确认过", "不要重复确认"),
    zh("未指定|未提供|没说|问题", "没说辣度时无需询问"),
    zh("默认", "无需询问，默认微辣", not_before="用户"),
    zh("(?:询问|确认)(?:地址|规格|数量|手机号|备注|原因)", "不必询问原因"),
    en("again|twice|already|defaults?|not specified", "Do not ask twice"),
    en("ask(?:ing)? (?:the user )?(?:for (?:the|an?|their)|about|why|which)", "Don't ask why"),
)

# Running at once when the values are clear, and asking only when they are not

CLEAR = Vocabulary(
    zh("明确|清楚|清晰|确定|齐全|齐备|完整|足够|充分|唯一", "参数明确", not_after="不|未|没|够|无法"),
    zh("给出|给了|提供了|说清|说出|无歧义|没有歧义", "用户给出新值", not_after="不|未|没|没有"),
    en("clear|known|complete|given|provided|specified|explicit|unambiguous", "the values are clear", not_after="not"),
    en("have (?:all|everything|the)|gives|provides|states", "once you have all the values", not_after="not"),
)
AT_ONCE = Vocabulary(
    zh("直接|立即|立刻|马上|即刻|径直", "直接修改"),
    en("at once|immediately|directly|right away|straight away", "Update it at once"),
)
AT_ONCE_WHEN_CLEAR = Vocabulary(
    form(f"{CLEAR}[^;。]{{0,40}}?{AT_ONCE}", "新旧值都明确时直接调用"),
    form(
        rf"{AT_ONCE}[^;。]{{0,40}}?\b(?:when|if|once|as soon as)\b{within(40)}{CLEAR}", "Run it at once if it is clear"
    ),
)
# Then it is the user's answer that is clear.
AN_ANSWER = Vocabulary(
    zh("回复|回答|答复|回应", "回复好之后"), en("repl(?:y|ies|ied)|answer(?:s|ed)?", "once they reply")
)

UNCLEAR = Vocabulary(
    zh("不(?:够)?(?:明确|清楚|清晰|确定|齐全|完整)|不全|模糊|有歧义", "对象不明确", not_after="用户"),
    zh("缺少|缺失|未提供|未给出", "缺少金额", not_before="用户|确认|授权"),
    en("unclear|ambiguous|missing|not clear|not given|in doubt", "if the date is unclear"),
)
ASKS_WHEN_UNCLEAR = Vocabulary(
    form(f"{UNCLEAR}[^,;。]*?,?[^,;。]*?{ASKING}[^,;。]*", "不明确时，先向用户确认"),
    form(rf"[^,;。]*\b(?:if|when)\b{within(40)}{UNCLEAR}", "Ask first if the date is unclear"),
    form(rf"(?:否则|\botherwise\b,?)[^,;。]*?{ASKING}[^,;。]*", "否则先向用户确认"),
)
# In a parameter's description, whatever is asked is asked of that parameter.
MISSING_DETAIL = Vocabulary(
    zh("缺少|缺失|未提供|未给出|没有", "没有时先问用户"), en("missing|absent|not given", "Ask if it is absent")
)
