"""What each verdict means and what to do about it, by cause."""

from fluency.messages import Texts

TEXTS: Texts = {
    "reason-ok": ("The page shows content, and nothing covers it.", "页面有内容，且没有被遮挡。"),
    "reason-overlay": ("A pop-up or mask covers the page.", "页面被弹窗或蒙层遮挡。"),
    "advice-overlay": (
        "Open nothing over the page when it is entered from a card. Wait for the user's own tap.",
        "从卡片进入页面时不要弹出任何浮层，等用户主动点击后再展示。",
    ),
    "reason-dialog": ("A dialog covers the page.", "页面被对话框遮挡。"),
    "advice-dialog": (
        "Do not open a dialog (wx.showModal or your own) in onLoad or onShow. Put the notice in the page itself.",
        "不要在 onLoad 或 onShow 中弹出对话框（wx.showModal 或自定义弹窗），请把提示放在页面内。",
    ),
    "reason-sheet": ("A sheet, picker or menu covers the page.", "页面被半屏面板、选择器或菜单遮挡。"),
    "advice-sheet": (
        "Land with the sheet closed. Preselect from the card's query, and open the sheet on a tap.",
        "进入页面时保持面板收起。请按卡片参数预先选好，用户点击后再展开。",
    ),
    "reason-promo": ("A coupon, red packet or advert pops up over the page.", "页面被优惠券、红包或广告弹窗遮挡。"),
    "advice-promo": (
        "Skip marketing pop-ups when the page is entered from a card, or show the offer as a banner in the page.",
        "从卡片进入时跳过营销弹窗，或改为页面内的横幅。",
    ),
    "reason-permission": ("A permission prompt covers the page.", "页面被授权弹窗遮挡。"),
    "advice-permission": (
        "Ask for location, camera or subscriptions when the user taps the feature that needs them, not on load.",
        "请在用户点击相关功能时再申请位置、相机或订阅消息，不要在页面加载时申请。",
    ),
    "reason-consent": ("A privacy or terms pop-up covers the page.", "页面被隐私协议弹窗遮挡。"),
    "advice-consent": (
        "Call no privacy API on load. Ask for consent at the first action that needs personal data.",
        "页面加载时不要调用隐私接口，请在首次用到个人信息时再征求同意。",
    ),
    "reason-login": ("A login or phone-number prompt covers the page.", "页面被登录或手机号授权弹窗遮挡。"),
    "advice-login": (
        "Sign in silently with wx.login and show the page. Ask for a phone number or profile only on submitting.",
        "请用 wx.login 静默登录并先展示页面，提交时再申请手机号或头像昵称。",
    ),
    "reason-loading-mask": ("A loading box or mask covers the page.", "页面被加载框或加载蒙层遮挡。"),
    "advice-loading-mask": (
        "Call wx.hideLoading on every path, failures included, or load inside the page without a mask.",
        "请确保包括失败在内的每个分支都调用 wx.hideLoading，或改用不带蒙层的页内加载。",
    ),
    "reason-guide": ("A tutorial mask covers the page.", "页面被新手引导蒙层遮挡。"),
    "advice-guide": (
        "Skip first-visit guides when the page is entered from a card: to the review, every visit is the first.",
        "从卡片进入时跳过新手引导：对评测而言，每次访问都可能是首次访问。",
    ),
    "reason-drawer": ("A side drawer covers the page.", "页面被侧边抽屉遮挡。"),
    "advice-drawer": (
        "Land with the drawer closed, and do not restore its state from an earlier visit.",
        "进入页面时保持抽屉收起，不要恢复上次访问时的展开状态。",
    ),
    "reason-fullscreen-ad": ("A full-screen advert hides the page.", "页面被全屏广告遮挡。"),
    "advice-fullscreen-ad": (
        "Show no splash or interstitial advert when the page is entered from a card.",
        "从卡片进入时不要展示开屏或插屏广告。",
    ),
    "reason-white": ("The page is white: its content area is empty.", "页面白屏：内容区域为空。"),
    "advice-white": (
        "Open the page with the card's own query, and look for a script error or a failed request. "
        "Show an empty state when there is no data.",
        "请用卡片携带的参数打开页面，排查脚本报错和请求失败；没有数据时请展示空状态。",
    ),
    "reason-colour": ("The page shows only its background colour.", "页面只有背景色，没有内容。"),
    "advice-colour": (
        "The background was drawn and the content was not. Look for a script error, a failed request or a false wx:if.",
        "背景已绘制但内容未渲染，请排查脚本报错、请求失败或不成立的 wx:if。",
    ),
    "reason-spinner": ("The page shows only a loading indicator.", "页面只有加载提示，没有内容。"),
    "advice-spinner": (
        "Draw the first screen from the card's data or a cache, and give slow requests a time limit and a retry.",
        "请用卡片数据或缓存先渲染首屏，并为慢请求设置超时和重试入口。",
    ),
    "reason-skeleton": ("The page shows only skeleton placeholders.", "页面只有骨架屏，没有内容。"),
    "advice-skeleton": (
        "Fetch the first screen's data sooner, and replace the skeleton with a message when a request fails.",
        "请提前获取首屏数据；请求失败时用提示信息替换骨架屏。",
    ),
    "reason-black": ("The page is black: its content area is empty.", "页面黑屏：内容区域为空。"),
    "advice-black": (
        "Look for a video, camera or canvas that never drew, or a dark theme whose content failed to load.",
        "请排查未能出图的 video、camera 或 canvas，以及深色主题下内容加载失败的情况。",
    ),
    "reason-all-zero": (
        "The screen is black in every pixel. A secure window or the capture itself may be the cause.",
        "画面的每个像素都是黑色，可能是安全窗口或截图本身的问题。",
    ),
    "advice-all-zero": (
        "Check that the screen was on and unlocked, and that the page does not forbid screenshots. Then capture again.",
        "请确认屏幕已点亮并解锁、页面未禁止截屏，然后重新截图。",
    ),
}
