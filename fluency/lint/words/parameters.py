"""Rule 3: how prose speaks of a parameter: required or not, its source, its default, its values and its type."""

from fluency.lint.vocabulary import Vocabulary, code, en, form, within, zh
from fluency.lint.words.common import ARRAY, BOOLEAN, CAMEL_OR_SNAKE_NAME, NUMBER, STRING, USER

# What a parameter is called

# The words with which a description opens, after any aside, are a name for its parameter.
OPENING_WORDS = Vocabulary(
    form(
        r"(?:\([^)]*\) ?|(?:选填|必填|可选|optional|required)[,.:。] ?)?(?:the |an? )?(?P<name>[^,.:;(。【]{2,24})",
        "（选填）订单号，来自用户",
    )
)
NO_PART_OF_A_NAME = Vocabulary(
    zh("^(?:用户|要查询|查询)的?", "要查询的城市"), zh("(?<=..)(?:名称|筛选|过滤)$|(?<=号)码$", "城市名称")
)
# Between two names of one list.
AND = Vocabulary(
    zh(r"\)? ?(?:、|和|与|及|以及|\+) ?", "和"), form(r"\)? and (?:the |an? )?", " and the "), form(r" ?\(", "（")
)
ENGLISH_COMMA = Vocabulary(form(", (?:and )?(?:the |an? )?", ", and the "))

# Required or optional, said after the name

REQUIRED = Vocabulary(
    zh("必填|必传|必选|必需|必须的|必要的?参数|必不可少", "必填", not_after="非|不|不是"),
    zh(
        "(?:必须|务必|一定)要?(?:填写|传入|传递|提供|携带|带上|指定|有值|传|填|有|带)(?=$|[,)]|该|此|本)",
        "必须提供",
        not_after="非|不|不是",
    ),
    zh("不[可能得](?:为空或)?(?:以?省略|缺少|缺省|不传|少)|缺一不可", "不可省略"),
    zh("(?:不能为空,?)?(?:每次)?都[要得](?:传|带)", "每次都得传"),
    en(
        "required|mandatory|compulsory",
        "required",
        not_after="not",
        not_before="format|to be|by|only|for (?!every|all|each)",
    ),
    en("(?<=always )needed|not optional", "always needed"),
    en("(?:must|has to|have to) (?:always )?be (?:provided|passed|supplied|given|specified)", "must be supplied"),
    en("(?:must|has to|have to) (?:always )?be (?:included|present|sent|set)", "has to be present"),
    en("(?:cannot|must not|can't|may not|never) be (?:empty or )?(?:omitted|left out)", "cannot be omitted"),
)
OPTIONAL = Vocabulary(
    zh("选填|非必[填传需须]", "选填", not_after="不是"),
    # 可选：S、M、L lists values.
    zh("可选(?=$|[,)、]|参数|字段|项$|的$)|^可选:(?!.*[/、|或])", "可选参数", not_after="不是"),
    zh("不是必[填传需须]", "不是必填项"),
    en("optional", "optional", not_after="not"),
    en("not required", "not required"),
)

THE_PARAMETER = Vocabulary(form(" ?(?:这个|[两三]个|两者)?(?:参数|字段|parameters?|fields?|arguments?)", " 这个参数"))
LINKING_WORD = Vocabulary(
    zh("始终|一律|总是|永远|在?(?:任何|所有|每次)(?:时候|情况下)?", "在任何情况下"),
    zh("调用|请求|查询|[中时]|都|均|为|是|属于|不[能可得]为空,?也?", "均为"),
    form("(?:is|are|both|all|always|an?|strictly) ", "is always "),
)
# What may stand between a parameter and the word for it.
LINK = Vocabulary(form(f"{THE_PARAMETER}?[ (:,)]*(?:string|number|integer)?[ ,]*{LINKING_WORD}*", " 参数始终是"))
SAID_REQUIRED = Vocabulary(form(f"^{LINK}{REQUIRED}", " 参数始终是必填的"))
SAID_OPTIONAL = Vocabulary(form(f"^{LINK}{OPTIONAL}", " is optional"))

# In a parameter's own description, where no name is needed.
ITSELF = Vocabulary(form(r"(?:^|[(,:【\[]|[该此本](?:参数|字段)|\bthis \w+ |\bit ) ?", "该参数"))
ITSELF_REQUIRED = Vocabulary(form(f"{ITSELF}{LINK}{REQUIRED}", "城市（必填）"))
ITSELF_OPTIONAL = Vocabulary(form(f"{ITSELF}{LINK}{OPTIONAL}", "城市，可选"))

# Demands, in the words that lead up to the name

PASSES = Vocabulary(zh("传入|传递|提供|携带|带上|填写|包含|指定|给出|传|带", "传入"))
MUST_PASS = Vocabulary(
    zh(f"(?:必须|务必|一定要|都要|都得|都需要?)(?:要|同时)?{PASSES} ?(?:参数)?", "必须同时传入"),
    zh("必[填传需](?:参数|字段|入参|项)?[为是有]?:?", "必填参数：", not_after="非"),
    form(r"\b(?:always (?:requires|needs)\b|required(?: parameters?| fields?| arguments?)?:)", "Required fields:"),
    en("(?:(?:every|each) (?:call|request|query)|this (?:api|tool)|it) (?:needs|requires)", "Every call needs"),
    en(f"{CAMEL_OR_SNAKE_NAME} (?:needs|requires)|^requires", "findBooks requires"),
    en("(?:must|always)(?: always)? (?:pass|provide|supply|include|send|give|carry|specify)", "You must pass"),
)
# Weaker words, which people also use of one case, or of what the reply must give.
NEEDS_TO_PASS = Vocabulary(
    zh("需要", "findBooks 需要", not_after="不|无|按|所|如|若|只|仅|否"),
    zh(f"(?:需要?|须|要求)(?:同时)?{PASSES} ?(?:参数)?", "需传入", not_after="不|无|按|所|如|若|只|仅|必|不需"),
    en("(?:have|has|need|needs|be sure|make sure) to (?:pass|provide|supply|include|specify)", "Be sure to include"),
)
NEVER_WITHOUT = Vocabulary(
    zh("(?:不得|不能|不可以?|不要|禁止)(?:省略|不传|漏传|缺少)", "不得省略"),
    en(r"(?:never|do not|don't|cannot|must not) (?:call \w+ without|omit|leave out)", "Never leave out"),
)
# These may ask for no more than good practice.
MUST_OBTAIN = Vocabulary(
    zh(
        "(?:必须|务必|须|需要?)先?(?:有|拿到|获取|获得|取得|收集|问清|确定|明确|知道)",
        "必须先拿到",
        not_after="不|无|如",
    ),
    zh(f"前置条件:?(?:用户)?(?:已经?|需要?)(?:有|明确|获取|拿到|{PASSES})了?", "前置条件：已有"),
    en("(?:must|always|need to) (?:first )?(?:have|get|obtain|collect|know|ask for)", "You must first collect"),
)
# The line above a list of parameters, or the title of a column of them.
REQUIRED_ONES = Vocabulary(
    zh("必[填传需]的?(?:参数|字段|入参|项):?", "必填参数：", not_after="非"),
    en("required (?:parameters|params|fields|arguments|inputs):?|required:", "Required parameters", not_after="not"),
)

# Demands that say what follows from going without

WITHOUT = Vocabulary(
    zh("不传|不带|缺少|省略|没有|未提供|未传|未拿到|无", "缺少"), en("without|omitting|there is no", "Without")
)
IS_LACKING = Vocabulary(
    zh("(?:参数)?(?:缺失|未提供|未传|没传|不传)", "缺失"), en("is (?:missing|absent|omitted|not given)", "is missing")
)
REFUSAL = Vocabulary(
    zh("报错|失败|被拒绝", "会报错"),
    zh("(?:无法|不能|不得|不可|不要|禁止|严禁)调用", "不得调用"),
    en("(?:is|are|will be) (?:rejected|refused)|(?:the call |it )?(?:will )?fails?", "the call fails"),
    en("(?:do not|don't|never) call", "do not call it"),
)
# Straight after the name, or after IS_LACKING.
IS_REFUSED = Vocabulary(form(f"^ ?(?:时|的话)?,? ?(?:就|则|将|会|一律)*{REFUSAL}", " 时不得调用"))
IS_ASKED_FOR = Vocabulary(
    zh("^ ?(?:时|的话)?,?(?:就|则)?(?:必须|务必|须)先?(?:向用户)?(?:追问|询问|反问|索要)", "时必须先追问"),
)
NO_CALL_WITHOUT = Vocabulary(
    zh("(?:禁止|严禁|不得|不能|不要)在(?:无|没有|缺少|未提供)(?!有效)[^,]{0,12}$", "禁止在没有")
)
ONLY_WITH = Vocabulary(zh(f"只有(?:用户)?(?:拿到|有|{PASSES})了?", "只有提供了"))
MAY_THEN_CALL = Vocabulary(zh("^ ?[后时]?,?才(?:能|可以?)?(?:调用|查询)", " 才能调用"))
# In a parameter's own description.
ITSELF_REFUSED = Vocabulary(zh(f"{IS_LACKING}(?:时|则|将|会|,)+{REFUSAL}", "未提供时禁止调用"))

# Whether a demand holds for every call

ALWAYS = Vocabulary(
    zh("始终|总是|一律|永远|任何|所有|每次|无论", "始终必填"), en("always|every|each|all|never", "on every call")
)
# These look like conditions, and hold for every call.
NO_CONDITION = Vocabulary(
    zh(r"(?:调用|查询|请求)(?: ?\w+ ?|本接口|该接口|接口)?时", "调用 findBooks 时"),
    zh("(?:任何|所有|什么)情况下|为空或(?:省略|不传)", "任何情况下"),
    en("when(?:ever)? (?:calling|you call|invoking)|empty or (?:omitted|left out)", "when calling it"),
)
# So does this, beside a word of ALWAYS.
ON_DOING = Vocabulary(zh("(?:查询|查看|调用|提交|下单|创建)[^,如若]{0,16}?时", "查询物流时", not_after="当|在"))
ALTERNATIVE = Vocabulary(
    zh("或|二选一|之一|至少|任一", "与 zip 二选一"),
    zh("否则", "否则按城市查", not_before="会?(?:报错|失败|无法)"),
    zh("仅|场景|模式|的.{0,6}(?:订单|用户).{0,4}(?:必|需)", "外送的订单必须传"),
    en("or|either|one of|at least", "at least one of them"),
)
# Words before a parameter that narrow its requirement to no particular case.
PLAIN_LEAD_IN = Vocabulary(
    MUST_PASS,
    NEEDS_TO_PASS,
    NEVER_WITHOUT,
    WITHOUT,
    ONLY_WITH,
    zh("调用|查询|请求|入参|参数|字段|[本该此]?接口|注意|其中|之?前|时|的|和|如果|若", "调用本接口时"),
    en("the|an?|note|parameter|you|when|if|calling|calls?|for|and|both", "When calling"),
    CAMEL_OR_SNAKE_NAME,
    form("[ ,:、()>|-]", "："),
)
# After the name.
FOR_SOME_CALLS = Vocabulary(form(r"^[^,]*\b(?:for|on|to|in) \w", " for deliveries"))
NOTHING_FOLLOWS = Vocabulary(form(f"^{THE_PARAMETER}?[ .)]*$", " 参数"))
A_VALUE_FOLLOWS = Vocabulary(form("=|为|的", "=true"))

# Where a value comes from

SOURCE = Vocabulary(
    zh("来自|来源|取自|源自|返回|获取|获得|得到|拿到|取得|查到", "来自 findBooks"),
    zh("上下文|上游|生成|扫码|给出|询问|追问|结果|列表", "扫码所得"),
    zh(f"{USER}{within(12)}(?:提供|给出|输入|说|选|指定|原话)", "由用户输入"),
    en(r"from|returned|returns|obtain\w*|shown|gives|provides|source|generated", "from the list"),
    en(r"ask|look\w* up|given by|provided by|results?", "Ask for it"),
    en(f"{USER}{within(12)}(?:provides?|gives?|says?|enters?|picks?|chooses)", "The user picks it"),
)

# Leaving a parameter out

OMITTED = Vocabulary(
    zh("不传|不填|未传|未填|省略|留空|为空|缺省|不指定|未指定|未提供|未提及|没提|不带|未给", "留空"),
    en(r"omit\w*|absent|left (?:out|empty|blank)|leave (?:\w+ )?(?:out|empty|blank)", "Leave it out"),
    en("without it|empty|missing|unset|not (?:given|passed|provided|specified|set)", "if not given"),
)
MAY_OMIT = Vocabulary(
    zh(f"(?:可以?|允许){OMITTED}", "可以不传"), en(f"(?:may|can) (?:be )?{OMITTED}", "May be omitted")
)
EFFECT = Vocabulary(
    zh("返回|查|则|表示|即|视为|按|走|全部|所有|不限|询问|追问|展示|使用|会|由", "返回全部"),
    en(r"returns?|returned|lists?|listed|means|all|every|uses?|shows?|includ\w+|search\w*|ask", "lists them all"),
)
CONSEQUENCE = Vocabulary(
    zh("默认|缺省为|否则", "默认查本月"),
    en("defaults?|otherwise", "Defaults to today"),
    form(f"{OMITTED}.{{0,40}}{EFFECT}", "不传则返回全部"),
    form(rf"\b(?:all|every)\b.{{0,40}}{OMITTED}", "All orders if omitted"),
    form(rf"{OMITTED}.{{0,24}}(?:就|时(?!间)|\b(?:for|to) (?:the|get|see)\b)", "Omit it to get the newest"),
)

# Restricted values

MUST_BE = Vocabulary(zh("必须|只能|仅能|仅限|[只仅](?:允许|支持|接受|可)|限定|须|应|需|请|务必", "只能"))
PRESCRIBED = Vocabulary(
    zh("指定|认可|要求|规定|约定|特定|固定|限定|给定", "规定的", not_after="用户"),
    zh("预设|预定义|合法|允许|支持|系统定义|枚举|内置|平台定义", "预设的", not_after="用户"),
)
ENGLISH_MUST_BE = Vocabulary(en("must|only|has to|have to|should|restricted to|limited to|use one of", "must be"))
ENGLISH_PRESCRIBED = Vocabulary(
    en("specified|designated|allowed|permitted|predefined|approved|supported|accepted", "permitted"),
    en("prescribed|valid|fixed|certain|specific|defined|recogni[sz]ed|known", "recognised"),
)
KIND_OF_VALUE = Vocabulary(
    zh("状态|类型|取?值|枚举|类别|分类|选项|编码|代码|渠道|等级|方式|规格|范围", "状态"),
    en("status(?:es)?|states?|values?|types?|codes?|categor(?:y|ies)|options?", "categories"),
)
RESTRICTED = Vocabulary(
    zh(
        f"{MUST_BE}[^,]{{0,8}}?{PRESCRIBED}(?:好的|的|范围内的)?(?:几[种个])?[^,的 ]{{0,4}}?{KIND_OF_VALUE}",
        "只能填规定的几种类型",
    ),
    zh("(?:有|为|是)(?:固定|限定|规定|指定)的?(?:几[种个])?(?:取值|枚举值)", "有固定取值"),
    zh("[要得](?:使?用|填|传)(?:规定|指定|约定)的那?几", "得用约定的那几个"),
    en(
        r"one of (?:the|our) (?:predefined|designated|prescribed|allowed|permitted|supported) \w+",
        "one of our allowed ids",
    ),
    en(
        rf"{ENGLISH_MUST_BE}[^,]{{0,30}}?{ENGLISH_PRESCRIBED} (?:set of |list of )?(?:\w+ )?{KIND_OF_VALUE}",
        "Must be a supported status",
    ),
    en(rf"use a valid (?:\w+ )?{KIND_OF_VALUE}", "Use a valid order status"),
)
VALUES = Vocabulary(
    form(r"[^\s/|、] ?[/|、] ?[^\s/|、]", "待取/已取"),
    form(r"\w, \w+,? (?:or |and )?\w|\w (?:or|或) \w", "new, open or done"),
    form(r"\d ?[-~至到] ?\d", "1-5"),
    form("[\"'「『][^\"'」』]{1,40}[\"'」』]", "「已完成」"),
    form(r"\w ?=", "1 = 男"),
    form("[:(] ?[^,]{1,12}[,或]|:$", "取值如下："),
)
MAY_BE_VALUES = Vocabulary(
    form(r"\w (?:和|与|and) \w", "new 和 done"),
    zh("[即为是].{1,8}[和与]", "即待取和已取"),
    en("are|namely", "These are open", not_before="accepted|allowed"),
)
INTRODUCES_VALUES = Vocabulary(
    zh("可用|可选|取值|包括|分别|即", "可用的有"), en("values|these|they|namely", "These are the values")
)
WHERE_TO_LOOK = Vocabulary(
    zh("来自|来源|取自|获取|返回的|查询得到|见|如下|下表|以下|包括", "见下表"),
    en("from|returned by|to get|see|listed|below|following", "See below"),
)

# Types and examples


def _said_to_be(kind: Vocabulary, chinese: str, english: str) -> Vocabulary:
    return Vocabulary(
        form(rf"(?:类型(?:为|是|:)|\btype(?: is|:)) ?(?:an? )?{kind}", f"类型为{chinese}"),
        form(rf"{kind} ?(?:类型|型)|\({kind}\)", f"({english})"),
        zh(f"(?:^|,)(?:必须|须|应|请)?(?:为|是|传入?|填写?)(?:一个)?{kind}(?:$|[,(])", f"须为{chinese}"),
        form(rf"(?:^|, ?|\b(?:be|is|as|pass) )an? {kind}(?:$|[,.(]| such as| like)", f"Pass it as a {english}."),
    )


SAID_STRING = _said_to_be(STRING, "字符串", "string")
SAID_NUMBER = _said_to_be(NUMBER, "整数", "number")
SAID_BOOLEAN = _said_to_be(BOOLEAN, "布尔值", "boolean")
SAID_ARRAY = _said_to_be(ARRAY, "数组", "array")
# 须为数字 may speak of a string's characters, as 数字类型 cannot.
DIGITS = Vocabulary(zh("^[^型]*数字[^型]*$", "须为数字"))

# After the name.
ABOUT_ITS_TYPE = Vocabulary(
    form(r"(?:参数|字段|的)*(?P<rest>(?:类型|必须|须|应|为|是|传|is |as |must be |\()[^,]{1,24})", "的类型为整数")
)
GIVEN_A_NUMBER = Vocabulary(form(r"[:=] ?(?P<number>[1-9]\d*)(?=$|\.$|[, ])", "= 123"))
OF_AN_OUTPUT = Vocabulary(
    zh("返回|出参|响应|输出|数据库|集合", "返回字段"), en(r"return\w*|response|outputs?|database|handoff", "It returns")
)

EXAMPLE_FOLLOWS = Vocabulary(form(r"(?:示例|例如|比如|如|\bexample|\be\.g)[ .,:]*$", "例如："))
# After these a value is meant as it is written. After 如 or "such as", people leave quotes out.
EXACT_EXAMPLE = Vocabulary(zh("示例值?|样例|例子", "示例值"), en("example(?: value)?", "Example"))
LOOSE_EXAMPLE = Vocabulary(zh("例如|比如|如", "比如"), form(r"\b(?:e\.g\.|for example|such as|like)", "e.g."))
CALLED_A_NUMBER = Vocabulary(zh("数字|数值|整数", "数字"), en("the (?:number|integer)", "the number"))
LITERAL = Vocabulary(form(r"-?[1-9]\d*(?:\.\d+)?|true|false", "12.5"), code('"[ -!#-~]+"', '"3kg"'))
# A unit may follow a number, as in 如 3 天, and then it is no example of the value.
ENDS_THERE = Vocabulary(form(r"(?=$|\.$|[,) ])(?! ?[a-z\u4e00-\u9fff])", ""))
SAID_EXAMPLE = Vocabulary(
    form(
        f"(?:(?P<exact>{EXACT_EXAMPLE})|{LOOSE_EXAMPLE})[ ,:为是]*(?:is )?"
        f"(?P<typed>{CALLED_A_NUMBER})? ?(?P<literal>{LITERAL}){ENDS_THERE}",
        "例如数字 4096",
    )
)
