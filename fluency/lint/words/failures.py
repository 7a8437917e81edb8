"""Rule 5: how a document names a failure, and says what to do about it."""

from fluency.lint.vocabulary import Vocabulary, code, en, form, within, zh
from fluency.lint.words.common import USER

# Naming a failure

FAILS = Vocabulary(
    zh("失败|出错|报错|异常|超时|不足|发生错误|出现错误", "提交失败"),
    zh("不成功|未成功|没有?成功|被拒绝?|被驳回|[不未没]通过", "校验不通过"),
    en(r"fail\w*|unsuccessful|rejected|refused|declined|times? out|goes wrong|is down", "if it times out"),
    en("errors? (?:occurs?|happens?|out)|on error|does(?: not|n't) (?:succeed|go through)", "if an error occurs"),
)
ERROR_FIELD = Vocabulary(
    zh("错误(?:码|代码|编码|字段)|失败码|状态码", "返回错误码"),
    en("err(?:or)?[_ ]?(?:codes?|no|msg|message|field)|fail(?:ure)?[_ ]?(?:code|reason)", "errorCode"),
    form(r"\bcode ?[=:为]|\bisError ?[=:为] ?true|\bsuccess ?[=:为] ?false", "isError 为 true"),
    form(r"(?:返回|\breturns?) (?:an? |the )?(?:code|error)\b|\berror \d+", "It returns an error"),
    code(r"\b[A-Z]+(?:_[A-Z]+)+\b|\bE\d{3,}\b", "STOCK_OUT"),
)
ANY_ERROR = Vocabulary(FAILS, ERROR_FIELD, zh("错误", "遇到错误"), en("errors?", "on any error"))
ERROR_CODES = Vocabulary(zh("错误(?:码|代码)", "错误码"), en("error ?codes?", "Error codes"))
OPENS_A_LIST_OF_ERRORS = Vocabulary(
    zh(r"(?:^|\| )(?:可能的)?错误(?:码|代码)?: ?\w", "可能的错误：E1001"),
    form(r"(?:^|\| )(?:possible )?error(?:s| codes): ?\w", "Errors: E_TIMEOUT"),
)
# PAY_FAILED is the state of a record, and no error code.
STATUS_OF_A_RECORD = Vocabulary(
    form(r"(?:状态(?!码)|\bstatus\b(?! code))[^,]{0,4}(?-i:[A-Z_、/ ]{4,})", "状态为 PAY_FAILED")
)
AS_A_CASE = Vocabulary(
    zh(f"{FAILS}(?:时|后|则|会|的话|的情况|返回| ?[→:,]| ?->)", "失败时"),
    zh("(?:可能|会)(?:失败|出错)|返回(?:错误|失败)", "提交可能失败"),
    form(rf"\b(?:if|when|on|upon|in case of|should|may|can|could)\b{within(50)}{FAILS}", "If filing fails"),
)

A_LOOKUP_FAILS = Vocabulary(form(rf"(?:查询|搜索|查找|\b(?:query|search|lookup)\b){within(6)}{FAILS}", "查询失败"))
A_WRITE = Vocabulary(
    zh("提交|下单|支付|创建|保存|删除|兑换|发送|预约", "下单失败"),
    en(r"submi\w+|order\w*|pay\w*|sav\w+|creat\w+|send\w*", "if saving fails"),
)

# Next steps

TELLS_THE_USER = Vocabulary(
    zh("告知|告诉|提醒|引导|建议|询问|追问|反问|知会", "告诉用户"),
    zh("道歉|致歉|安抚|转述|转告|如实|让|[向给对跟请](?:用户|顾客|客户|其)", "如实转告"),
    zh("提示|展示|显示|反馈|解释|回复|回答", "解释原因", not_after="错误|失败", not_before="信息|文案|字段"),
    zh("(?:说明|通知)(?:用户|原因|失败|情况|当前)", "说明原因"),
    en("tell|inform|notify|explain|apologi[sz]e|ask|suggest|offer|advise|guide|prompt", "Apologise"),
    en("show|display|say|surface|mention|relay|recommend|invite|report (?:it|the)", "Relay the reason"),
    en(f"let (?:the )?{USER} know|to (?:the )?{USER}", "Let them know"),
)
TRIES_SOMETHING = Vocabulary(
    zh("重试|再试|重新|重[发来填]|稍后|改用|改为|改调|换一|回退|降级|兜底", "稍后重试"),
    zh("转人工|客服|联系|下一步|处理(?:方式|办法)", "转人工"),
    en("retry|try|resend|resubmit|fall back|escalate", "Try once more"),
    form(rf"{FAILS}.*(?:调用|先|再|推荐|\b(?:call|then)\b)", "失败时调用 findSeats"),
)
STOPS = Vocabulary(
    zh("停止|终止|中止|放弃|不要|禁止|不得", "中止流程"),
    en("stop|abort|give up|do not|don't|never", "Never claim success"),
)
NEXT_STEP = Vocabulary(TELLS_THE_USER, TRIES_SOMETHING, STOPS)

# The grammar of an instruction, whatever its verb.
INSTRUCTS = Vocabulary(
    zh("应|请", "应结束流程", not_in="对应|相应|响应|申请|邀请|请求"),
    zh("须|务必|即可|就|可改|据此|届时|[说讲]清|[报转交发]给|[回说]一[句声]", "坦白即可"),
    en("should|must|please|so|instead|you can", "so point out the field"),
)
# At the start of a sentence.
REFERS_BACK = Vocabulary(
    zh("此时|这时|届时|(?:遇到|出现)?[这此][种类]情况", "这时实话实说"),
    en("in (?:that|this) case|if so|when (?:this|that) happens", "In that case, start over"),
)
# In the title of a column, or between a code and its step.
HANDLING = Vocabulary(zh("处理|应对|动作|做法|话术|怎么|→|->", "怎么办"), en(r"handl\w+|action|step|do", "What to do"))
ANOTHER_SUBJECT = Vocabulary(
    zh("成功(?:[时后则的返就会即]| ?[:→,]| ?->)", "成功后展示单号", not_after="不|未|没|没有|未..|没.."),
    zh("点击卡片", "引导用户点击卡片"),
    en(r"(?:on|upon|after|if|when) success\w*|^(?:an? )?success\w*|succeeds|tap the card", "On success, show it"),
    form(r"\bsuccess ?[:→]", "Success: show it"),
)

# Words that do no more than name the failure and its field. A step can be worded in any way, and a bare error field
# in few, so a clause that has other words than these may be a step.

CLAUSE_BREAK = Vocabulary(form(r"[,;:|。()→]|->|\.(?!\w)", "失败 → 重试"))
A_CASE_BEGINS = Vocabulary(form(r"\b(?=(?:if|when|on|upon|in case)\b)", "Abort on failure"))
GIVES = Vocabulary(
    zh("返回|包含|带|含|给出?|得到|收到|抛出|见|只有|会有", "响应里会带"),
    en("returns?|contains?|includes?|carry|carries|yields?|gives|gets?|receives?", "The result carries"),
    en("has|have|sets?|see|responds?|comes?|holds?", "The result holds"),
)
FAILURE_WORD = Vocabulary(FAILS, zh("错误", "发生错误", not_before="码"), en("errors?", "an error", not_before=r"\w"))
STATES_THE_CASE = Vocabulary(form(f"^(?:.*{FAILS}[时则后]|.{{0,6}}(?:异常|错误|不足|超时))", "库存不足"))
EXPLAINS_A_CODE = Vocabulary(
    zh("(?:表示|代表|用于标识|例如|比如|不返回|没有其他).*", "表示服务异常"),
    form(r"\b(?:means?|meaning|indicat\w+|for example|such as|like)\b.*", "means that it is sold out"),
)
SMALL_WORDS = Vocabulary(
    zh("的?(?:情况|时候)下?|的话|[时后则会将仅只为是和与及或的中里等非码]|此时", "的情况下"),
    zh("接口|系统|结果|响应|字段|信息|原因|[一两三几]个|对应|相应", "两个字段"),
    en("an?|the|and|or|is|are|be|will|it|you|only|just|in|which|case|with|to|e|g|back", "in which case"),
    en("returned|field|response|api|result|code|message|true|false|success|non-?zero", "the response field"),
    code(r"\b\w*[a-z][A-Z_]\w*|\b[A-Z_]{2,}\b", "errMsg"),
)
BARE = Vocabulary(ERROR_FIELD, GIVES, STATES_THE_CASE, EXPLAINS_A_CODE, SMALL_WORDS)
A_WORD = Vocabulary(zh(r"[\u4e00-\u9fff]{2}", "换货"), form("[a-z]{3}", "stop"))
