"""How prose speaks of a parameter: required or not, its source, its type, its default and its values."""

from fluency.lint.language import CONDITION, USER, has_prohibition, pattern, vocabulary, within

_REQUIRED = vocabulary(
    "(?<![非不])(?<!不是)(?:必填|必传|必选|必需|必须的|必要的?参数"
    "|(?:必须|务必|一定)要?(?:填写|传入|传递|提供|携带|带上|传|填|有|带)(?=$|[,)]|该|此|本))"
    "|不[可能得](?:为空或)?(?:以?省略|缺少|缺省|不传|少)|缺一不可|(?:不能为空,?)?(?:每次)?都[要得](?:传|带)",
    "(?<!not )(?:required|mandatory|compulsory)(?! (?:format|to be|by|only|for (?!every|all|each)))|(?<=always )needed"
    "|(?:must|has to|have to) (?:always )?be (?:provided|passed|supplied|given|included|present|sent|set)"
    "|(?:cannot|must not|can't|may not|never) be (?:empty or )?(?:omitted|left out)|not optional",
)
_OPTIONAL = vocabulary(
    "(?<!不是)(?:选填|非必[填传需须]|可选(?=$|[,)、]|参数|字段|项$|的$)|^可选:(?!.*[/、|或]))|不是必[填传需须]",
    "(?<!not )optional|not required",
)
# What may stand between a parameter and the word for it, as in "orderId 参数始终是必填的".
_LINK = (
    r"(?: ?(?:这个)?(?:参数|字段|parameter|field|argument))?[ (:,]*(?:string|number|integer)?[ ,]*"
    r"(?:始终|一律|总是|永远|在?(?:任何|所有|每次)(?:时候|情况下)?|调用|请求|查询|[中时]|都|均|为|是|属于"
    "|不[能可得]为空,?也?"
    r"|is |are |always |an? |strictly )*"
)
SAID_REQUIRED, SAID_OPTIONAL = pattern(f"^{_LINK}{_REQUIRED}"), pattern(f"^{_LINK}{_OPTIONAL}")
"""Of the text after a parameter's name."""
MUST_PASS = pattern(
    r"(?:必须|务必|一定要|都要|都得|都需要?)(?:要|同时)?(?:传入|传递|提供|携带|带上|填写|包含|传|带) ?(?:参数)? ?$",
    r"必[填传](?:参数|字段|项)?:? ?$|\b(?:always (?:requires|needs)|required:) (?:the |an? )?$",
    r"(?:\b(?:every|each) (?:call|request|query)|(?-i:\b[a-z]+[A-Z]\w*)) (?:needs|requires) (?:the |an? )?$",
    r"\b(?:must|always)(?: always)? (?:pass|provide|supply|include|send|give|carry) (?:the |an? )?$",
)
"""Of the text before it."""
_NEVER_WITHOUT = pattern(
    r"\b(?:never|do not|don't|cannot|must not) (?:call \w+ without|omit|leave out) (?:the |an? )?$",
    "(?:不得|不能|不可以?|不要|禁止)(?:省略|不传|漏传|缺少) ?$",
)
_WITHOUT = pattern(r"(?:不传|缺少|省略|\bwithout|\bomitting) ?(?:the |an? )?$")
_IS_REFUSED = pattern(
    r"^ ?(?:就|则|将|会)*(?:报错|失败|被拒绝|无法调用)",
    r"^ (?:(?:is|are|will be) (?:rejected|refused)|(?:will )?fails?)\b",
)
NO_CALL_WITHOUT = pattern(r"(?:禁止|不得|不能|不要)在(?:无|没有|缺少)(?!有效)[^,]{0,12}$")
_ITSELF = r"(?:^|[(,:【\[]|[该此本](?:参数|字段)|\bthis \w+ |\bit ) ?"
OWN_REQUIRED, OWN_OPTIONAL = pattern(_ITSELF + _LINK + _REQUIRED), pattern(_ITSELF + _LINK + _OPTIONAL)
"""Of a parameter's own description."""

_UNCONDITIONAL = pattern(
    r"(?:调用|查询|请求)(?: ?\w+ ?|本接口|该接口|接口)?时|(?:任何|所有|什么)情况下",
    r"为空或(?:省略|不传)|\bempty or (?:omitted|left out)",
    r"\bwhen(?:ever)? (?:calling|you call|invoking)\b",
)
_ALTERNATIVE = pattern(
    vocabulary(
        "或|二选一|之一|至少|任一|否则(?!会?(?:报错|失败|无法))|仅|场景|模式|的.{0,6}(?:订单|用户).{0,4}(?:必|需)",
        "or|either|one of|at least",
    )
)


ALWAYS = pattern(vocabulary("始终|总是|一律|永远|任何|所有|每次|无论", "always|every|each|all|never"))
_ON_DOING = pattern("(?<![当在])(?:查询|查看|调用|提交|下单|创建)[^,如若]{0,16}?时")
PLAIN_LEAD_IN = pattern(
    vocabulary(
        "调用|查询|请求|入参|参数|字段|接口|注意|其中|时|的|和", "the|note|parameter|you|when|calling|calls?|for|and"
    ),
    MUST_PASS.pattern,
    _NEVER_WITHOUT.pattern,
    _WITHOUT.pattern,
    r"(?-i:\b[a-z]+[A-Z_]\w*)|[ ,:、()>|-]",
)
"""Words before a parameter that narrow its requirement to no particular case."""


FOR_SOME = pattern(r"[^,]*\b(?:for|on|to|in) \w")
"""Words after it that may, as in "for deliveries"."""


def demands(before: str, after: str) -> bool:
    """Whether the words round a parameter's name say that no call may go without it."""
    if _NEVER_WITHOUT.search(before) or (_WITHOUT.search(before) and _IS_REFUSED.search(after)):
        return True
    said = SAID_REQUIRED.search(after) or (MUST_PASS.search(before) and not after.lstrip().startswith("="))
    return bool(said) and not has_prohibition(before)


def is_conditional(text: str) -> bool:
    """Whether a requirement holds for some calls only, which a schema may rightly leave open."""
    text = _UNCONDITIONAL.sub("", _ON_DOING.sub("", text) if ALWAYS.search(text) else text)
    return bool(CONDITION.search(text) or _ALTERNATIVE.search(text))


SOURCE = pattern(
    vocabulary(
        "来自|来源|取自|源自|返回|获取|获得|得到|拿到|取得|查到|上下文|上游|生成|扫码|给出|询问|追问|结果|列表",
        r"from|returned|returns|obtain\w*|shown|gives|provides|source|generated|ask|look\w* up"
        "|given by|provided by|results?",
    ),
    USER + within(12) + vocabulary("提供|给出|输入|说|选|指定|原话", "provides?|gives?|says?|enters?|picks?|chooses"),
)

_OMITTED = vocabulary(
    "不传|不填|未传|未填|省略|留空|为空|缺省|不指定|未指定|未提供|未提及|没提|不带|未给",
    r"omit\w*|absent|left (?:out|empty|blank)|leave (?:\w+ )?(?:out|empty|blank)|without it|empty|missing|unset"
    "|not (?:given|passed|provided|specified|set)",
)
_EFFECT = vocabulary(
    "返回|查|则|表示|即|视为|按|走|全部|所有|不限|询问|追问|展示|使用|会|由",
    r"returns?|returned|lists?|listed|means|all|every|uses?|shows?|includ\w+|search\w*|ask",
)
MAY_OMIT = pattern(rf"(?:可以?|允许){_OMITTED}|\b(?:may|can) (?:be )?{_OMITTED}")
CONSEQUENCE = pattern(
    vocabulary("默认|缺省为|否则", "defaults?|otherwise"),
    rf"{_OMITTED}.{{0,40}}{_EFFECT}",
    rf"\b(?:all|every)\b.{{0,40}}{_OMITTED}",
    rf"{_OMITTED}.{{0,24}}(?:就|时(?!间)|\b(?:for|to) (?:the|get|see)\b)",
)

_MUST = "(?:必须|只能|仅能|仅限|[只仅](?:允许|支持|接受|可)|限定|须|应|需|请|务必)"
_CERTAIN = (
    "(?<!用户)(?:指定|认可|要求|规定|约定|特定|固定|预设|预定义|限定|合法|允许|支持|给定|系统定义|枚举|内置|平台定义)"
)
_KIND_OF_VALUE = "(?:状态|类型|取?值|枚举|类别|分类|选项|编码|代码|渠道|等级|方式|规格|范围)"
RESTRICTED = pattern(
    rf"{_MUST}[^,]{{0,8}}?{_CERTAIN}(?:好的|的|范围内的)?(?:几[种个])?[^,的 ]{{0,4}}?{_KIND_OF_VALUE}",
    "(?:有|为|是)(?:固定|限定|规定|指定)的?(?:几[种个])?(?:取值|枚举值)|[要得](?:使?用|填|传)(?:规定|指定|约定)的那?几",
    r"\bone of (?:the|our) (?:predefined|designated|prescribed|allowed|permitted|supported) \w+",
    r"\b(?:must|only|has to|have to|should|restricted to|limited to|use one of|use an?(?= valid))\b[^,]{0,30}?"
    r"\b(?:specified|designated|allowed|permitted|predefined|approved|supported|accepted|prescribed|valid|fixed"
    r"|certain|specific|defined|recogni[sz]ed|known) (?:set of |list of )?(?:\w+ )?"
    r"(?:status(?:es)?|states?|values?|types?|codes?|categor(?:y|ies)|options?)\b",
)
VALUES = pattern(
    r"[^\s/|、] ?[/|、] ?[^\s/|、]|\w, \w+,? (?:or |and )?\w|\w (?:or|或) \w|\d ?[-~至到] ?\d",
    r"""["'「『][^"'」』]{1,40}["'」』]|\w ?=|[:(] ?[^,]{1,12}[,或]|:$""",
)
MAY_BE_VALUES = pattern(r"\w (?:和|与|and) \w|[即为是].{1,8}[和与]|\b(?:are(?! accepted| allowed)|namely)\b")
INTRODUCES_VALUES = pattern(vocabulary("可用|可选|取值|包括|分别|即", "values|these|they|namely"))
WHERE_TO_LOOK = pattern(
    vocabulary(
        "来自|来源|取自|获取|返回的|查询得到|见|如下|下表|以下|包括",
        "from|returned by|to get|see|listed|below|following",
    )
)

TYPE_NAMES = {
    "string": vocabulary("字符串|文本", "string"),
    "number": vocabulary("数字|数值|整数|整型|浮点数?", "number|numeric|integer|int|float"),
    "boolean": vocabulary("布尔值?", "boolean|bool"),
    "array": vocabulary("数组", "array"),
}
SAID_TYPE = {
    kind: pattern(
        rf"(?:类型(?:为|是|:)|\btype(?: is|:)) ?(?:an? )?{words}|{words} ?(?:类型|型)|\({words}\)",
        rf"(?:^|,)(?:必须|须|应|请)?(?:为|是|传入?|填写?)(?:一个)?{words}(?:$|[,(])",
        rf"(?:^|, ?|\b(?:be|is|as|pass) )an? {words}(?:$|[,.(]| such as| like)",
    )
    for kind, words in TYPE_NAMES.items()
}
ABOUT_ITS_TYPE = pattern(r" ?(?:参数|字段|的)*(?P<rest>(?:类型|必须|须|应|为|是|传|is |as |must be |\()[^,]{1,24})")
"""Of the text after a parameter's name."""
OF_AN_OUTPUT = pattern(vocabulary("返回|出参|响应|输出|数据库|集合", r"return\w*|response|outputs?|database|handoff"))
EXAMPLE_FOLLOWS = pattern(vocabulary("示例|例如|比如|如", r"example|e\.g") + "[ .,:]*$")
GIVEN_A_NUMBER = pattern(r" ?[:=] ?(?P<number>[1-9]\d*)(?=$|\.$|[, ])")
SAID_EXAMPLE = pattern(
    r"(?:(?P<firm>示例值?|样例|例子|\bexample(?: value)?)|例如|比如|如|\be\.g\.|\bfor example|\bsuch as|\blike)"
    r"[ ,:为是]*(?:is )?(?P<typed>数字|数值|整数|the (?:number|integer))? ?"
    r"""(?:(?P<literal>-?[1-9]\d*(?:\.\d+)?|true|false)|"(?P<string>[ -!#-~]+)")"""
    r"(?=$|\.$|[,) ])(?! ?[a-z\u4e00-\u9fff])"
)
