"""What error pages say. The outcome of a user's own action, such as 支付失败, is no error of the page."""

from fluency.checks.vocabulary import Phrase

NOT_FOUND = (
    Phrase("does not exist", "(页面|网页|内容|商品|文章|活动|订单|资源|店铺|链接|视频|记录).{0,3}不存在", "页面不存在"),
    Phrase("lost page", "(页面|网页|頁面).{0,4}(找不到|未找到|走丢|丢失|不见|迷路|飞走|失踪|不存在)", "页面走丢了"),
    Phrase("cannot find the page", "(找不到|未找到|没有?找到|无法找到).{0,6}(页面|网页)", "找不到该页面"),
    Phrase(
        "not found",
        r"\b(page|url|route|file|resource|product|item|order|content) (was |is )?not found",
        "Page not found",
    ),
    Phrase("not found alone", r"^not found\W*$|/\S* not found", "Not Found"),
    Phrase("cannot be found", r"(page|for) (could|can) ?(not|n't|'t) be found", "Page could not be found"),
    Phrase("cannot find", r"(n't|not) find (the|that|this) page", "We couldn't find that page"),
    Phrase("no such page", r"(page|for|item|product) does ?(not|n't) exist", "This page doesn't exist"),
)
TAKEN_DOWN = (
    Phrase("off the shelf", "(已|已经|已被)(下架|下线)|下架了", "该商品已下架"),
    Phrase("deleted", "(内容|文章|视频|帖子|页面|作品|商品).{0,2}[已被].{0,5}删除", "该内容已被发布者删除"),
    Phrase("expired link", "(链接|页面|分享)已?(失效|过期)", "链接已失效"),
    Phrase("suspended", "(暂停|停止)(服务|访问|运营)|违规.{0,4}无法查看", "小程序已暂停服务"),
    Phrase("no longer available", "no longer (available|exists)", "This item is no longer available"),
    Phrase(
        "removed",
        "(page|post|item|product|content|video) (has been|was) (removed|deleted|taken)",
        "This post was removed",
    ),
    Phrase("link has expired", "(link|page) (has )?expired", "This link has expired"),
)
NO_NETWORK = (
    Phrase("network fault", "网络.{0,4}(异常|错误|出错|故障|失败|超时|中断|断开|不可用|问题)", "网络连接异常"),
    Phrase(
        "poor network", "网络.{0,4}(不给力|开小差|开了?小差|不佳|不稳定|不太?好|不太?[顺通]?畅|走丢|繁忙)", "网络不给力"
    ),
    Phrase("no network", "(无|没有)网络|网络未连接|未连接到?(网络|互联网)|断网了", "无网络连接"),
    Phrase("check the network", "请?检查.{0,4}网络", "请检查您的网络连接"),
    Phrase(
        "cannot connect", "无法(连接|访问|打开).{0,3}(网络|服务|网站|网页|页面)|连接(失败|超时)", "无法连接到服务器"
    ),
    Phrase("network error", r"(network|connection) (request )?(error|fail|lost|problem|unavailable)", "Network error"),
    Phrase("no connection", r"\bnot? (internet|network|connection)\b", "No internet connection"),
    Phrase("offline", r"you('re| are| appear to be| seem to be) offline", "You're offline"),
    Phrase("check the connection", r"check your (internet|network|connection)", "Check your connection"),
    Phrase("unable to connect", r"(unable to|failed to|n't|not) (connect|reach|resolve host)\b", "Unable to connect"),
    Phrase("unreachable", r"(site|page|server) can ?(not|'t) be reached", "This site can't be reached"),
    Phrase("timed out", r"^(request |connection )?timed? out\W*$", "Request timed out"),
)
SERVER_FAILURE = (
    Phrase("load failed", "(加载|载入|加載|请求|获取|读取|访问).{0,4}(失败|失敗|出错|错误|异常|超时)", "数据加载失败"),
    Phrase("cannot load", "无法(加载|显示|获取数据)|加载不出", "暂时无法加载"),
    Phrase("server fault", "(服务|系统|接口|页面|数据|参数|内部|未知).{0,3}(异常|错误|出错|故障|崩溃)", "服务器异常"),
    Phrase("server busy", "(服务|系统).{0,3}(繁忙|开小差|不可用|维护中|正在维护|升级中)", "系统繁忙"),
    Phrase("went wrong", "出错[了啦]|出了?点?(问题|状况)|发生了?(错误|异常)|^(错误|出错)$", "出错了"),
    Phrase(
        "failed to load",
        r"(failed to|unable to|n't|could not|can ?not) (load|fetch|retrieve|get data)",
        "Failed to load",
    ),
    Phrase("loading failed", r"\b(load|loading|request)\b.{0,16}(failed|failure)|^load(ing)? error", "Loading failed"),
    Phrase("error loading", r"error (while )?(loading|retrieving|fetching)", "Error loading orders"),
    Phrase("something went wrong", r"something('s| has| is)? (went|gone) wrong", "Something went wrong"),
    Phrase("an error occurred", r"error (has )?occurred|there was (an error|a problem)", "An error occurred"),
    Phrase("kind of error", r"(server|system|unknown|unexpected|application) error", "Server error"),
    Phrase("error alone", r"^error(!|\W*$)", "Error"),
    Phrase(
        "unavailable", r"(service|page|server|temporarily) (is )?(unavailable|not available)", "Service unavailable"
    ),
    Phrase("maintenance", r"(under|down for) maintenance", "Down for maintenance"),
)
REFUSED = (
    Phrase("web-view domain", "非业务域名|不支持打开|不在.{0,8}合法域名", "不支持打开非业务域名"),
    Phrase("cannot open", "无法打开该?(页面|网页|图文|小程序)|非微信官方网页", "无法打开该页面"),
    Phrase("only in WeChat", "请在微信(客户端)?中?打开", "请在微信客户端打开链接"),
    Phrase("no right", "(无|没有)(访问|体验|查看)权限|无权限?(访问|查看)|(禁止|拒绝)访问|访问被拒绝", "暂无体验权限"),
    Phrase("expired build", "(开发|体验)版.{0,4}过期", "开发版小程序已过期"),
    Phrase("access denied", r"access denied|^forbidden$", "Access denied"),
    Phrase("domain list", r"not in (the )?domain list|non-?business domain", "url not in domain list"),
)
STATUS_LINE = (
    Phrase(
        "status and name",
        r"^(HTTP )?(40[0-5]|50[0-4])\W*(not|bad|forbidden|unauth|internal|service|gateway)",
        "502 Bad Gateway",
    ),
    Phrase("status alone", r"^(HTTP |error )(error |status |code:? )?(40[0-5]|50[0-4])\b|^404$", "HTTP ERROR 500"),
    Phrase("status name", r"^(internal server error|bad gateway|gateway time-?out)", "Internal Server Error"),
    Phrase("browser code", r"\bERR_[A-Z]{3,}", "net::ERR_CONNECTION_REFUSED", any_case=False),
    Phrase("framework page", r"whitelabel error|^cannot (get|post) /", "Cannot GET /orders"),
)
STACK_TRACE = (
    Phrase(
        "script error",
        r"^(Uncaught )?(Type|Reference|Syntax|Range|MiniProgram)Error\b",
        "TypeError: a is not a function",
        any_case=False,
    ),
    Phrase("missing property", r"cannot read propert(y|ies)", "Cannot read properties of undefined"),
    Phrase("Python", r"traceback \(most recent", "Traceback (most recent call last):"),
    Phrase("Java", r"\b(java|org|com)\.[\w.]+(Exception|Error)\b", "java.lang.NullPointerException", any_case=False),
    Phrase("PHP", r"^(fatal|parse) error:|SQLSTATE\[", "Fatal error: Uncaught Error"),
    Phrase("stack frame", r"^at \S.*\.(js|ts|java|vue):\d+", "at onLoad (pages/order/index.js:12:5)"),
)

MACHINE_ERRORS = STATUS_LINE + STACK_TRACE
"""No designer wrote these, so they are found wherever they stand."""
ERRORS = NOT_FOUND + TAKEN_DOWN + NO_NETWORK + SERVER_FAILURE + REFUSED + MACHINE_ERRORS

FAILURE = (
    Phrase("failure", "失败|错误|异常|出错|超时", "操作失败"),
    Phrase("failure in English", r"\b(error|fail|failed|failure)\b", "Upload failed"),
)
"""Too wide for a page, but enough for a toast."""
