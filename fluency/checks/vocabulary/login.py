"""What pages say about logging in."""

from fluency.checks.vocabulary import Phrase

DEMANDS = (
    Phrase("log in first", "请您?先?(授权|重新)?登[录陆錄]|需要?先?登[录陆]", "请先登录"),
    Phrase(
        "after logging in",
        "登[录陆]之?后.{0,4}(查看|可|才|使用|继续|访问|浏览)|登[录陆](即可|查看|以)",
        "登录后查看订单",
    ),
    Phrase("not logged in", "(未|没有?)登[录陆]", "您还未登录"),
    Phrase("login expired", "(登[录陆]|会话|身份|token).{0,4}(过期|失效|超时)", "登录已过期"),
    Phrase("please log in", r"(please|must|need to|have to) (be )?(log|sign)(ged|ed)?-? ?in", "Please log in"),
    Phrase("log in to see", r"(log|sign)-? ?in to (continue|view|see|access|use)", "Sign in to see your orders"),
    Phrase("not signed in", r"(not|n't) (logged|signed) in|been (logged|signed) out", "You are not logged in"),
    Phrase("login required", r"(log ?in|sign-? ?in|authentication) (is )?required", "Login required"),
    Phrase("session expired", r"(session|login) (has )?(expired|timed out)", "Your session has expired"),
)
BUTTONS = (
    Phrase("log in", "^(?!退出|切换|其他|最近|上次).{0,8}登[录陆錄](.?注册)?$", "微信一键登录"),
    Phrase("log in, in English", r"^(log|sign)-? ?in( now| with .*| ?/ ?.*)?$", "Sign in"),
)
FORM_FIELDS = (
    Phrase("secret", "密码|验证码|password|verification code", "请输入密码"),
    Phrase("account", r"^(请输入|请填写)?您?的?(手机号|账号|帐号|用户名|邮箱)", "请输入手机号"),
    Phrase("account in English", r"^(enter )?(your )?(e-?mail|user ?name|phone|mobile)", "Email address"),
)
PROFILE_ENTRIES = (
    Phrase("my things", "^(我的.{2,4}|全部订单|待[付发收评].|优惠券|收货地址|积分|余额)$", "我的订单"),
    Phrase("housekeeping", "^(设置|关于.{0,3}|联系客服|意见反馈|帮助.{0,3})$", "联系客服"),
    Phrase("entries in English", r"^(my \w+|settings|about( us)?|orders|coupons|addresses|feedback)$", "My orders"),
)
