"""Words that several rules need."""

from fluency.lint.vocabulary import Vocabulary, code, en, form, word_set, zh

CLAUSE_BREAK = Vocabulary(form("[,;:|。]", "先查询，再下单"), en("but", "Look it up but do not pay"))

CAMEL_OR_SNAKE_NAME = Vocabulary(code(r"\b[a-z]+[A-Z_]\w*", "调用 findBooks"))

USER = Vocabulary(
    zh("用户|顾客|客户|客人|本人|对方|会员|买家", "告诉顾客"),
    en("users?|customers?|guests?|them|they|shopper|buyer|member", "Tell the customer"),
)

CALL = Vocabulary(
    zh("调用|调起", "调用 findBooks"),
    zh("调", "再调 findBooks", not_in="空调|强调|协调|语调|单调|格调|调整|调节|调度|调研|调查|调试"),
    en("calls?|calling|invokes?|invoking", "Invoke findBooks"),
)

API = Vocabulary(zh("(?:原子)?接口|工具", "查询接口"), en("api|tool|endpoint", "the search tool"))

CONDITION = Vocabulary(
    zh("时", "下雨时", not_after="同|小|及|暂|实|超|临|随|定|按|用|耗|何", not_before="间|段|长|区|刻|效"),
    zh("当", "当库存为零", not_in="应当|相当|适当|当前|当天|当日|当月|当年|当时|当成|当作"),
    zh("如果|假如|若|除非|一旦|的话|情况下", "如果没有库存"),
    en("if|when|whenever|unless|once|in case|provided that|only for|except", "unless it is sold out"),
)

# A whole cell of a table.
YES = Vocabulary(zh("是|需要|必[填传需须选]", "必填"), en("y|yes|true|required", "yes"), form("[✓✔✅]", "✅"))
NO = Vocabulary(zh("否|选填|可选|非必填", "选填"), en("n|no|false|optional", "optional"))

# The first words of the names of APIs that change nothing.
READING_VERBS = word_set(
    "get query list search find fetch check view show preview estimate read look lookup load browse recommend "
    "calc calculate compute count track open navigate display describe retrieve compare quote"
)
READING = Vocabulary(
    zh("查询|查看|查找|搜索|检索|获取|浏览|读取|只读|检查|查", "查询订单"),
    zh("列出|展示|显示|预览|推荐|打开|跳转|返回", "列出全部门店"),
    zh("预估|估算|试算|计算|统计", "预估车费"),
    en(f"(?:{'|'.join(sorted(READING_VERBS))}|return)(?:e?s|ing)?", "Lists the orders"),
    en("queries|browsing|read-only", "This tool is read-only"),
)

STRING = Vocabulary(zh("字符串|文本", "须为字符串"), en("string", "a string"))
NUMBER = Vocabulary(zh("数字|数值|整数|整型|浮点数?", "须为整数"), en("number|numeric|integer|int|float", "an integer"))
BOOLEAN = Vocabulary(zh("布尔值?", "传布尔值"), en("boolean|bool", "a boolean"))
ARRAY = Vocabulary(zh("数组", "传数组"), en("array", "an array"))
