"""Rule 7: how a sentence lets a call go without a parameter."""

from fluency.lint.vocabulary import Vocabulary, en, form, zh

# With any of these, the AI gets the value before it calls.
GETS_IT_FIRST = Vocabulary(
    zh("追问|询问|反问|索要|索取|补充|补齐|引导|[请让](?:用户|他|其)", "请用户补充"),
    zh("先|自动|上下文|再(?:调|传|用)|用户(?:无需|不需|不用|不必)", "可从上下文取得"),
    en("ask|first|prompt|request|then|automatically|context", "Ask for it first"),
)

# "It may be left out"

# Before the name.
MAY_LEAVE_OUT = Vocabulary(
    zh("(?:可以?|允许)(?:不传入?|不填写?|不带|不提供|省略|省去)", "可以不传", not_after="不"),
    zh("(?:可以?|允许)[^,]{0,12}(?:代替|替代)", "可以用手机号代替"),
    zh("(?:无需|无须|不需要?|不用|不必)(?:传入?|填写?|带上?|提供)?", "无需提供"),
    en("(?:can|may) (?:stand in for|replace|be used (?:instead|in place) of)", "A phone can stand in for"),
    en("(?:may|can) (?:omit|skip|leave out)|no need (?:for|to (?:pass|provide|send|supply))", "You may omit"),
    en("(?:do|does)(?: not|n't) (?:need|require)(?: to (?:pass|provide|send))?", "It does not need"),
    en("(?:do|does)(?: not|n't) have to (?:pass|provide|send)", "You don't have to pass"),
)
# After the name.
MAY_BE_LEFT_OUT = Vocabulary(
    zh("(?:参数|字段)?也?(?:可以?|允许)(?:不传|不填|不带|不提供|省略|缺省)", "也可以不填"),
    en("(?:may|can) be (?:omitted|left out|skipped)|is(?: not|n't) (?:needed|necessary)", "isn't needed"),
)

# "Without it, the call still works"

# Before the name.
LACKING = Vocabulary(
    zh("没有|没带?|不传|不带|不填|缺少|未提供|找不到|丢了", "没有"),
    zh("不知道|忘了|忘记|不记得|记不[住得清]|[给说拿]不出|提供不了", "记不住"),
    en("without|ha(?:s|ve) no|forgot|lost|lacks?|not (?:have|know|remember)", "If the user has no"),
)
# After the name.
IS_LACKING = Vocabulary(en("is (?:unknown|missing|unavailable|lost)", "is unknown"))
STILL_WORKS = Vocabulary(
    zh("^.{0,20}?(?:也可|也能|也行|照样|仍可|仍然|同样可|直接(?:调用|查))", "也能查询"),
    zh("^.{0,20}?(?:改用|可以?只?[用按凭]|就用|则用)[^a-z]{0,8}(?:查|调用)", "时改用手机号查"),
    en("anyway|still|instead|with (?:just|only)", "search by phone instead"),
)
CAN = Vocabulary(en("can|may|works?|allowed|fine", "It works without"))

# What people look things up by, in an id's place.
OTHER_KEY = Vocabulary(
    zh("手机号|电话|姓名|名字|邮箱|昵称|尾号", "手机号"), en("phone|mobile|name|e-?mail", "a phone number")
)
LOOKING_UP = Vocabulary(zh("查|搜|找", "查物流"), form("look|quer|search|find|check|track|get", "trackParcel"))
LOOKS_UP_BY_OTHER_KEY = Vocabulary(
    zh(f"(?:用|拿|凭|按|通过){OTHER_KEY}.{{0,3}}[查搜]", "用手机号查", not_before="[到出不]|询[到出]"),
    en(rf"(?:look|query|search)\b[^,]{{0,20}}\bby (?:the |their )?{OTHER_KEY}", "Look it up by phone"),
)

# "Either will do"

# All that stands between two names.
OR = Vocabulary(zh(" ?(?:或者?|/) ?", "或"), form(" ?or(?: the| an?)? ?", " or the "))
EITHER = Vocabulary(
    zh("任选|二选一|其一|之一|任一|均可|都可|都行|皆可", "任选其一"), en("either|one of", "Pass either")
)

# "This alone is enough"

ONLY = Vocabulary(
    zh("(?:只|仅|光|单)(?:需要?|要|用|靠)?(?:传|填|带|提供|给|凭|用|有|通过|报|输入|靠|需|要)[^,]{1,24}", "只传手机号"),
    zh("(?:凭|通过|用|根据|按)[^,]{1,10}(?:即可|就可|就能|也可|也能|也行)", "凭手机号即可"),
    form(r"\b(?:(?:pass|passing|send|supply) )?(?:only|just) [^,]{1,40}", "with just the phone"),
    form(r"[^,]{1,40} (?:alone|by itself|on its own|only(?=$|[.,]))\b", "A phone number alone"),
    form(r"[^,]{1,40} (?:is enough|is sufficient|suffices|is all)\b", "A phone number is enough"),
)
# At the start of such words: they speak of the call, and not of what the user says.
PASSES_ONLY = Vocabulary(
    zh("(?:只|仅|光|单)(?:需要?|要|用|靠)?传", "只需传"), en("pass|passing|send|supply", "Pass only the phone")
)
SUFFICES = Vocabulary(
    zh("就能|也能|就行|也行|就够|允许|支持|可|直接", "有手机号就行"),
    en("can|may|enough|sufficient|suffices|fine|allowed|works?", "That is fine"),
    en("ok|okay|needs?|needed|accepts?|will do", "A phone will do"),
)
DOES_NOT_SUFFICE = Vocabulary(
    zh("不够|不行|不能|不可|无法|不支持|不允许|不足", "只有手机号不行"),
    en(r"not|\w+n't|cannot|never", "It isn't enough"),
)
