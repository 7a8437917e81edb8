"""The causes that the picture models can name."""

from dataclasses import replace

from fluency.messages import Text
from fluency.values.boxes import Box
from fluency.values.causes import LABELS, Cause, Finding

OK = Cause(
    "ok",
    "ok",
    name=Text("Usable", "页面可用"),
    reason=Text("The page shows content, and nothing covers it.", "页面有内容，且没有被遮挡。"),
)
UNSURE = replace(
    OK,
    reason=Text(
        "Passed, but not surely. Suspected: {suspect} ({probability:.0%} likely).",
        "判定为通过，但把握不大。疑似：{suspect}（可能性 {probability:.0%}）。",
    ),
    advice=Text(
        "Look at the picture. If the page is at fault, mark it so with fluency review.",
        "请查看截图；若页面确有问题，可用 fluency review 标注。",
    ),
)
UNDECIDED = Cause(
    "undecided",
    "undecided",
    name=Text("Undecided", "无法判定"),
    reason=Text(
        "The models cannot tell whether the page is usable. Suspected: {suspect} ({probability:.0%} likely).",
        "模型无法判定页面是否可用。疑似：{suspect}（可能性 {probability:.0%}）。",
    ),
    advice=Text("Look at the picture, and answer in fluency review.", "请查看截图，并在 fluency review 中作答。"),
)
OVERLAY = Cause(
    "overlay",
    "blocked",
    name=Text("Pop-up or mask", "弹窗或蒙层"),
    reason=Text("A pop-up or mask covers the page.", "页面被弹窗或蒙层遮挡。"),
    advice=Text(
        "Open nothing over the page when it is entered from a card. Wait for the user's own tap.",
        "从卡片进入页面时不要弹出任何浮层，等用户主动点击后再展示。",
    ),
)
DIALOG = Cause(
    "dialog",
    "blocked",
    name=Text("Dialog", "对话框"),
    reason=Text("A dialog covers the page.", "页面被对话框遮挡。"),
    advice=Text(
        "Do not open a dialog (wx.showModal or your own) in onLoad or onShow. Put the notice in the page itself.",
        "不要在 onLoad 或 onShow 中弹出对话框（wx.showModal 或自定义弹窗），请把提示放在页面内。",
    ),
)
SHEET = Cause(
    "sheet",
    "blocked",
    name=Text("Sheet or menu", "半屏面板"),
    reason=Text("A sheet, picker or menu covers the page.", "页面被半屏面板、选择器或菜单遮挡。"),
    advice=Text(
        "Land with the sheet closed. Preselect from the card's query, and open the sheet on a tap.",
        "进入页面时保持面板收起。请按卡片参数预先选好，用户点击后再展开。",
    ),
)
PROMO = Cause(
    "promo",
    "blocked",
    name=Text("Marketing pop-up", "营销弹窗"),
    reason=Text("A coupon, red packet or advert pops up over the page.", "页面被优惠券、红包或广告弹窗遮挡。"),
    advice=Text(
        "Skip marketing pop-ups when the page is entered from a card, or show the offer as a banner in the page.",
        "从卡片进入时跳过营销弹窗，或改为页面内的横幅。",
    ),
)
PERMISSION = Cause(
    "permission",
    "blocked",
    name=Text("Permission prompt", "授权弹窗"),
    reason=Text("A permission prompt covers the page.", "页面被授权弹窗遮挡。"),
    advice=Text(
        "Ask for location, camera or subscriptions when the user taps the feature that needs them, not on load.",
        "请在用户点击相关功能时再申请位置、相机或订阅消息，不要在页面加载时申请。",
    ),
)
CONSENT = Cause(
    "consent",
    "blocked",
    name=Text("Privacy pop-up", "隐私协议弹窗"),
    reason=Text("A privacy or terms pop-up covers the page.", "页面被隐私协议弹窗遮挡。"),
    advice=Text(
        "Call no privacy API on load. Ask for consent at the first action that needs personal data.",
        "页面加载时不要调用隐私接口，请在首次用到个人信息时再征求同意。",
    ),
)
LOGIN = Cause(
    "login",
    "blocked",
    name=Text("Login prompt", "登录弹窗"),
    reason=Text("A login or phone-number prompt covers the page.", "页面被登录或手机号授权弹窗遮挡。"),
    advice=Text(
        "Sign in silently with wx.login and show the page. Ask for a phone number or profile only on submitting.",
        "请用 wx.login 静默登录并先展示页面，提交时再申请手机号或头像昵称。",
    ),
)
LOADING_MASK = Cause(
    "loading-mask",
    "blocked",
    name=Text("Loading box", "加载框"),
    reason=Text("A loading box or mask covers the page.", "页面被加载框或加载蒙层遮挡。"),
    advice=Text(
        "Call wx.hideLoading on every path, failures included, or load inside the page without a mask.",
        "请确保包括失败在内的每个分支都调用 wx.hideLoading，或改用不带蒙层的页内加载。",
    ),
)
GUIDE = Cause(
    "guide",
    "blocked",
    name=Text("Tutorial mask", "新手引导"),
    reason=Text("A tutorial mask covers the page.", "页面被新手引导蒙层遮挡。"),
    advice=Text(
        "Skip first-visit guides when the page is entered from a card: to the review, every visit is the first.",
        "从卡片进入时跳过新手引导：对评测而言，每次访问都可能是首次访问。",
    ),
)
DRAWER = Cause(
    "drawer",
    "blocked",
    name=Text("Side drawer", "侧边抽屉"),
    reason=Text("A side drawer covers the page.", "页面被侧边抽屉遮挡。"),
    advice=Text(
        "Land with the drawer closed, and do not restore its state from an earlier visit.",
        "进入页面时保持抽屉收起，不要恢复上次访问时的展开状态。",
    ),
)
FULLSCREEN_AD = Cause(
    "fullscreen-ad",
    "blocked",
    name=Text("Full-screen advert", "全屏广告"),
    reason=Text("A full-screen advert hides the page.", "页面被全屏广告遮挡。"),
    advice=Text(
        "Show no splash or interstitial advert when the page is entered from a card.",
        "从卡片进入时不要展示开屏或插屏广告。",
    ),
)
SPINNER = Cause(
    "spinner",
    "blank",
    name=Text("Still loading", "仍在加载"),
    reason=Text("The page shows only a loading indicator.", "页面只有加载提示，没有内容。"),
    advice=Text(
        "Draw the first screen from the card's data or a cache, and give slow requests a time limit and a retry.",
        "请用卡片数据或缓存先渲染首屏，并为慢请求设置超时和重试入口。",
    ),
)
SKELETON = Cause(
    "skeleton",
    "blank",
    name=Text("Skeleton only", "只有骨架屏"),
    reason=Text("The page shows only skeleton placeholders.", "页面只有骨架屏，没有内容。"),
    advice=Text(
        "Fetch the first screen's data sooner, and replace the skeleton with a message when a request fails.",
        "请提前获取首屏数据；请求失败时用提示信息替换骨架屏。",
    ),
)

# The classifier names a kind by its cause's code.
KINDS = {
    cause.code: cause
    for cause in (
        DIALOG,
        SHEET,
        PROMO,
        PERMISSION,
        CONSENT,
        LOGIN,
        LOADING_MASK,
        GUIDE,
        DRAWER,
        FULLSCREEN_AD,
        SPINNER,
        SKELETON,
    )
}


def undecided(suspect: Cause, fault_probability: float, region: Box | None = None) -> Finding:
    """Return the finding for a page that the models cannot call. `suspect` is its likeliest fault."""
    probability = round(fault_probability, 3)
    finding = UNDECIDED(
        witness="model",
        confidence=max(probability, 1 - probability),
        doubtful=True,
        region=region,
        fault_probability=probability,
        suspect=suspect.name(),
        probability=probability,
    )
    return replace(finding, suspected=next(label for label in LABELS if label == suspect.effect))
