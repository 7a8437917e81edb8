"""Rules 3 and 7: the words round an example call, and the titles of a parameter table."""

from fluency.lint.vocabulary import Vocabulary, en, form, zh

INPUT = Vocabulary(
    zh("入参|传参|参数|请求|传入|输入|调用|示例|例如", "请求示例"),
    en(r"param\w*|arguments?|inputs?|request|call\w*|pass|examples?", "Example input"),
)
NOT_INPUT = Vocabulary(
    zh("返回|出参|响应|输出|结果|数据库|集合|表结构|组件", "返回示例"),
    en("returns?|response|outputs?|results?|database|collection|handoff|query string", "Example response"),
)

# Inside quotes, these stand for a value and are none.
PLACEHOLDER = Vocabulary(
    form(r"^(?:string|number|integer|boolean|x{2,}|\.{3}|…)$", "xxx"),
    form("[<>{}$|/]", "<order id>"),
    form(r"[^\x00-\x7f]", "订单号"),
)

NAME_COLUMN = Vocabulary(
    zh("^(?:参数名?称?|入参|字段名?|名称)$", "参数名"),
    form("^(?:param(?:eter)?s?|arguments?|field|name)$", "Parameter"),
)
TYPE_COLUMN = Vocabulary(zh("^(?:参数|数据)?类型$", "数据类型"), form("^type$", "Type"))
REQUIRED_COLUMN = Vocabulary(
    zh("^(?:是否)?必[填传需须选]", "是否必填"), form(r"^(?:required|mandatory)\??$", "Required?")
)
