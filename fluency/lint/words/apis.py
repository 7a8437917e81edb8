"""Rule 1: the words round a name that make it an API, or that show it to be none."""

from fluency.lint.vocabulary import Vocabulary, code, en, form, word_set, zh
from fluency.lint.words.common import API, CALL

# A name that stands by itself

IN_A_PATH_OR_MEMBER = r"(?<![\w.*$#@{<-])(?<!-skill/)(?<![ `(]/)"
GOES_ON_AS_CODE = r"(?![\w*=\[-]|\.\w|/[a-z]+\b|://)"
# Not `wx.login`, `preview*`, `size=large`, `pages/list` or a URL.
NAME = Vocabulary(code(rf"{IN_A_PATH_OR_MEMBER}[A-Za-z]\w*{GOES_ON_AS_CODE}", "调用 getOrders"))
COMPOUND_NAME = Vocabulary(code(r"[a-z]+[A-Z_]\w+", "urgeParcel"))
# At the start of a list item or a table row.
HEADS_AN_ENTRY = Vocabulary(form(r"[| `*]*(?P<name>[a-z]\w*)[ `*]*(?:[:|(—–-]|$)", "`getCourier`：查快递员"))
API_COLUMN = Vocabulary(form(f"{API} ?(?:名称?|name)?$", "接口名称"))
# All that stands between two names of one list.
BETWEEN_NAMES = Vocabulary(form("[ `]*(?:[、,/+]|和|或|及|与|->|→|,? ?and|,? ?or)[ `]*", "`、`"))

# The words before a name

OPENING_MARKS = Vocabulary(form("[ `\"'「『【(]*$", " `"))
CALLED = Vocabulary(form(f"{CALL} ?(?:一下|一次|the )?{API}?(?: named| called)?:?{OPENING_MARKS}", "调用接口 `"))
USING = Vocabulary(
    zh("使用|通过|执行|请求|触发|借助|改用|用|走|经|来自|取自|交给|由", "借助"),
    zh("先|再|然后|接着|->|→", "然后"),
    en("use|using|run|execute|trigger|hit|try|query|request", "Run"),
    en("via|through|with|from|by|to|then|first", "via"),
)
USED = Vocabulary(
    form(f"{USING} ?(?:一下|上游|the )?{API}?{OPENING_MARKS}", "走一下 "),
    form(f"(?:^|[:,]){OPENING_MARKS}", "第一步："),
)
ARROW = Vocabulary(form(f"(?:→|->){OPENING_MARKS}", "问包裹 → `"))
THE_API_IS = Vocabulary(form(f"{API} ?(?:名称?)?(?:是|为|叫|is called ){OPENING_MARKS}", "包裹接口是 "))
INSTEAD_OF = Vocabulary(
    zh("(?:而不是|而非|不用|无需|不必|不|代替|替代).{0,10}$", "而不是 "),
    form(r"\b(?:instead of|rather than|no need to)\b.{0,10}$", "rather than "),
)

# The words after it

CLOSING_MARKS = Vocabulary(form("^[ `\"'」』】)]*", "` "))
LABELLED_AS_AN_API = Vocabulary(zh(f"{CLOSING_MARKS}(?:这个|这一)?{API}", "` 这个接口", not_before="返回的?字段"))
BEHAVES_AS_AN_API = Vocabulary(
    form(r"^`?\(", "(id)"),
    zh(f"{CLOSING_MARKS}(?:返回|成功后|获取|查询|用于|即可)", "` 返回包裹"),
    form(rf"{CLOSING_MARKS}\b(?:returns|(?:is|be) (?:called|invoked))\b", "` returns a list"),
)

# Anywhere near it

NOT_OFFERED = Vocabulary(
    zh("不存在|没有这个|没有[ `]*$|不可用", "该接口不存在"),
    zh("未(?:提供|开放|公开|暴露|实现|上线)|不(?:对.{0,10})?(?:提供|开放|公开|暴露)", "不对 AI 公开"),
    zh("废弃|弃用|下线|停用|已(?:移除|删除)|[更改]名|原名|旧名|旧接口", "已下线"),
    zh("规划中|计划中|即将|未来", "即将上线"),
    en("not exist|no such|there is no|unavailable|planned", "There is no such tool"),
    en("not (?:yet )?(?:exposed|available|offered|provided|public|implemented)", "It is not exposed"),
    en("no longer|deprecated|was removed|retired|renamed|formerly", "It is deprecated"),
)
CALLED_BY_CODE = Vocabulary(
    zh("云函数|内部|组件|客户端|前端|后端|服务端|页面[内中里会]|底层|回调|数据库|集合|函数|方法", "组件加载后"),
    en("function|internal(?:ly)?|component|client|back-?end|server|callback", "The server calls it"),
    en("database|collection|sdk|the page", "The page calls it"),
)
ANOTHER_SKILL = Vocabulary(
    form(r"[a-z]-skill\b", "交给 shipping-skill"),
    zh("(?:技能|skill) ?[的中里]", "寄件技能的", not_after="本|此|该|本 |此 |该 "),
    en(r"(?:other|another|\w+'s) skills?|skill's", "another skill"),
)
ALIAS = Vocabulary(
    zh("别名|映射[到为至]|等同于", "是它的别名"), en("alias(?:es|ed)?|maps? to|mapped to", "It maps to findBooks")
)
THERE_IS_NONE = Vocabulary(zh("没有", "没有别名"))

# The words of the name itself

# Its first word: one that only APIs begin with, one that they mostly do, and one that is as often a noun.
FETCHING_VERBS = word_set("get fetch query find lookup retrieve")
PLAIN_VERBS = word_set(
    "add apply approve bind buy calculate cancel choose clear confirm create delete do edit generate join list make "
    "modify pay place publish recommend redeem register remove renew reserve reset save search select send set submit "
    "subscribe take toggle update verify"
)
NOUN_LIKE_VERBS = word_set(
    "book browse call change check claim close estimate exchange invite issue load open plan post preview read refund "
    "request show start stop sync track transfer upload view"
)
VERBS = FETCHING_VERBS | PLAIN_VERBS | NOUN_LIKE_VERBS

# Its last word. With one of these it is a field, whatever it begins with: payParams, getBy.
NEVER_AN_API = word_set("at by in out params keyword string text mode flag")
# With one of these too, unless it begins by fetching: createTime is a field, and getTime an API.
FIELD_ENDINGS = NEVER_AN_API | word_set(
    "id ids no name type code status state time date path url card amount method reason count index key token "
    "result policy"
)
PLATFORM_NAMES = word_set(
    "apiCalls componentPath createSkill inputSchema isError navigateBack navigateTo outputSchema pagePath reLaunch "
    "redirectTo registerAPI relatedPage requestPayment requestSubscribeMessage sendFollowUpMessage setData showLoading "
    "showModal showToast structuredContent switchTab getApp getCurrentPages getPageId getLocation getUserProfile "
    "getPhoneNumber chooseAddress chooseLocation chooseMedia openLocation makePhoneCall scanCode callFunction "
    "getStorageSync setStorageSync setTimeout openDetailPage handoff"
)
