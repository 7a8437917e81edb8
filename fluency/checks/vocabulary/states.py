"""What pages say while they load, when they are empty, and around a notice."""

from fluency.checks.vocabulary import Phrase

LOADING = (
    Phrase("loading", "^.{0,6}(加载|载入|加載|載入|读取|请求|获取|初始化|启动|跳转|准备)中", "努力加载中…"),
    Phrase("now loading", "^.{0,4}正在.{0,4}(加载|载入|加載|读取|获取|初始化|启动|跳转|打开)", "正在加载数据"),
    Phrase("wait", r"^请稍[候等后]\W*$", "请稍候…"),
    Phrase("loading in English", r"^\W*(now )?loading(\W*$|\b.{0,24}\.\.|\W+please wait|\s(your|data))", "Loading…"),
    Phrase("wait in English", r"^(please wait|just a moment|one moment)\W*$", "Please wait…"),
)
EMPTY = (
    Phrase("none yet", "暂无|暫無|暂时?没有|还没有?|尚无|尚未", "暂无订单"),
    Phrase("nothing here", "空空|为空|是空的|空数据|什么[都也]没|^无(数据|内容|记录|结果)", "购物车空空如也"),
    Phrase("nothing found", "没有.{0,8}(数据|内容|记录|结果|订单|消息)|(未|没有?)(找到|搜索?到)", "没有找到相关结果"),
    Phrase("no things", r"^(there (are|is) |you have )?no\s\w{3,}", "No orders yet"),
    Phrase("empty", r"\bempty\b|^nothing\b|(n't|not) have any", "Your cart is empty"),
)
REMEDIES = (
    Phrase("retry", "重试|再试|刷新|重新(加载|连接)|稍[后候]", "点击重试"),
    Phrase("leave", "^(返回|回到|去).{0,4}$|^(确定|确认|取消|关闭|我?知道了)$", "返回首页"),
    Phrase("apology", "抱歉|对不起|哎呀|糟糕|^([温溫]馨)?提示$", "很抱歉"),
    Phrase("retry in English", r"retry|try again|refresh|reload", "Try again"),
    Phrase("leave in English", r"^(go |back )|^(ok|cancel|close|back|home)$", "Go back"),
    Phrase("apology in English", r"\b(oops|sorry|whoops)\b", "Oops!"),
)
"""They belong to a notice, and are no content of their own."""
INVITATIONS = (Phrase("tap", r"点击|点我|轻触|\b(tap|click|touch)\b", "加载失败，点击重试"),)
ADVICE = (
    Phrase("condition", "如果|^若|如[遇您有出]|遇到|(失败|异常|错误|超时)(时|的话)", "如遇网络异常，请重启"),
    Phrase("question", "怎么办|如何|为什么|怎样|怎么[解处回]|的?(原因|解决方法)$", "加载失败怎么办"),
    Phrase("denial", "(无|没有|未发现|未出现).{0,3}(异常|错误|故障|下架)", "系统未发现异常"),
    Phrase("feedback", "(问题|异常|故障)(反馈|上报|报修)", "网络问题反馈"),
    Phrase("condition in English", r"^(if|when|how|why|what)\b", "If a page fails to load"),
)
"""A line that speaks of a failure, and reports none."""
HELP_TITLES = (
    Phrase("help", "^(帮助.{0,3}|常见问题|使用(说明|帮助)|(意见|问题)反馈|故障排查|错误码.{0,2})$", "帮助中心"),
    Phrase("messages", "^(消息|通知|公告|日志|系统(消息|通知|公告))(中心|列表|详情)?$", "系统公告"),
    Phrase("help in English", r"^(help( cent(er|re))?|faqs?|troubleshooting|feedback|error codes)$", "Help centre"),
)
RECORDS = (
    Phrase("price", r"[¥$€£] \d|\d\.\d\d 元", "¥28.00"),
    Phrase("date", r"\b20\d\d[-/.年]\d\d?[-/.月]\d", "2025-03-01"),
    Phrase("order number", r"订单编?号|order (no\b|number|#)", "订单号 A1024"),
)
"""The page shows real data."""
NUMBER_LABELS = (
    Phrase("number's label", r"(号码?|房间|[餐取]码|积分|余额|数量?|排名)\W*$", "您的房间号"),
    Phrase("number's label in English", r"\b(number|no\.|room|points|balance|score|total)\W*$", "Your room"),
)
"""The number below such a line is data, even if it is 404."""
STOCK_LABELS = (
    Phrase("stock label", "^(([温溫]馨|系统)?提示|确[定认]|取消|关闭|完成)$", "温馨提示"),
    Phrase("heading of WeChat's prompts", "申请(使用)?$", "慢山咖啡 申请"),
    Phrase("stock label in English", r"^(ok|cancel|close|done|tips?|notice|alert)$", "Cancel"),
)
"""Every dialog has them, so a search of the source for one finds nothing of use."""
