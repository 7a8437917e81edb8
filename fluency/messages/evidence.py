"""Faults that a driver saw beside the pixels, and reasons for leaving a turn unevaluated."""

from fluency.messages import Texts

TEXTS: Texts = {
    "aside": (" ({text})", "（{text}）"),
    "despite": ("{reason} The picture alone reads as {verdict}.", "{reason}仅看截图的结果为“{verdict}”。"),
    "reason-transparent-mask": (
        "A transparent mask takes the taps that are meant for the page{detail}.",
        "透明蒙层拦截了页面上的点击{detail}。",
    ),
    "advice-transparent-mask": (
        "Remove the mask when its pop-up closes, or give it pointer-events: none. Opacity 0 still takes taps.",
        "弹窗关闭时请一并移除蒙层，或为其设置 pointer-events: none。透明度为 0 的元素仍会拦截点击。",
    ),
    "reason-mask": ("A mask takes the taps that are meant for the page{detail}.", "蒙层拦截了页面上的点击{detail}。"),
    "advice-mask": (
        "Open the handoff page without the mask, and show it only after the user acts.",
        "handoff 页面打开时不要显示蒙层，等用户操作后再显示。",
    ),
    "reason-native-dialog": ("A native dialog blocks the page{detail}.", "原生弹窗拦截了页面操作{detail}。"),
    "advice-native-dialog": (
        "Raise no dialog as the page opens. Put the message in the page, or wait until the user acts.",
        "页面打开时不要弹窗。请把提示写在页面内，或等用户操作后再弹出。",
    ),
    "reason-native-loading": (
        "A native loading box or mask stayed over the page{detail}.",
        "原生加载框或蒙层一直覆盖页面{detail}。",
    ),
    "advice-native-loading": (
        "Call wx.hideLoading on every path, failures included, or show progress inside the page.",
        "请在包括失败在内的每个分支调用 wx.hideLoading，或改为在页面内显示加载进度。",
    ),
    "reason-script-error": (
        "A script failed, and the page stayed empty{detail}.",
        "脚本出错，页面没有显示内容{detail}。",
    ),
    "advice-script-error": (
        "Fix the error. The page may rely on a query value or stored state that the handoff does not bring.",
        "请修复该错误。页面可能依赖了跳转时没有带上的参数或本地状态。",
    ),
    "reason-crash": ("The page crashed{detail}.", "页面崩溃{detail}。"),
    "advice-crash": (
        "Look for what exhausts memory as the page loads: huge images, an endless list or a runaway loop.",
        "请排查页面加载时耗尽内存的原因，如超大图片、无限列表或失控的循环。",
    ),
    "reason-http-error": ("The server answered with an error{detail}.", "服务器返回了错误{detail}。"),
    "advice-http-error": (
        "Check that the card's link names a page that is deployed, and read the server's log.",
        "请确认卡片链接指向已发布的页面，并查看服务器日志。",
    ),
    "reason-load-failed": ("The page did not load{detail}.", "页面未能加载{detail}。"),
    "advice-load-failed": (
        "Make the server answer within the wait, without a loop of redirects.",
        "请确保服务器在等待时间内响应，且没有循环重定向。",
    ),
    "reason-missing-page": ("The mini-program has no such page{detail}.", "小程序中没有该页面{detail}。"),
    "advice-missing-page": (
        "Add the page to app.json, or correct the pagePath that leads to it.",
        "请把页面加入 app.json，或修正指向它的 pagePath。",
    ),
    "reason-unresponsive": ("The page stopped responding{detail}.", "页面无响应{detail}。"),
    "advice-unresponsive": (
        "Look for an endless loop or a very long task in the code that runs as the page opens.",
        "请排查页面打开时执行的代码中是否有死循环或耗时过长的任务。",
    ),
    "reason-no-card": ("The account card never appeared{detail}.", "账号卡片始终没有出现{detail}。"),
    "advice-no-card": (
        "Check that the API returns a handoff for this query, and that the plan's click matches the card.",
        "请确认该请求对应的原子接口返回了 handoff，且计划中的 click 能匹配到卡片。",
    ),
    "reason-dead-card": (
        "Tapping the account card opened nothing{detail}.",
        "点击账号卡片后没有打开任何页面{detail}。",
    ),
    "advice-dead-card": (
        "Check the card's link or tap handler, and that nothing lies over the card.",
        "请检查卡片的链接或点击事件，并确认卡片没有被其他元素遮挡。",
    ),
    "reason-no-screenshot": ("No screenshot was recorded for this page.", "该页面没有记录截图。"),
    "advice-no-screenshot": (
        "Capture the handoff page, and list its file in the turn's shots.",
        "请截取 handoff 页面，并把文件写入该轮的 shots。",
    ),
    "reason-platform": ("Not evaluated: a fault inside WeChat{detail}.", "未评测：微信内部原因{detail}。"),
    "reason-system": ("Not evaluated: a fault in the test rig{detail}.", "未评测：测试系统故障{detail}。"),
    "reason-no-browser": ("Not captured: no browser would start{detail}.", "未采集：浏览器无法启动{detail}。"),
    "advice-no-browser": (
        "Install Chrome or Chromium, name one as capture.browser in fluency.toml, or run: playwright install chromium",
        "请安装 Chrome 或 Chromium，或在 fluency.toml 的 capture.browser 中指定，或运行：playwright install chromium",
    ),
    "reason-no-devtools": ("Not captured: DevTools did not answer{detail}.", "未采集：开发者工具没有响应{detail}。"),
    "advice-no-devtools": (
        "Run DevTools' cli auto --project PROJECT --auto-port 9420, let it compile, and keep its window uncovered.",
        "请运行开发者工具的 cli auto --project 项目路径 --auto-port 9420，等待编译完成，并保持窗口不被遮挡。",
    ),
    "reason-other-project": (
        "Not captured: DevTools has another mini-program open on that port{detail}.",
        "未采集：该端口上打开的是另一个小程序{detail}。",
    ),
    "advice-other-project": (
        "Open this project with cli auto, and set capture.endpoint to its port.",
        "请用 cli auto 打开本项目，并把 capture.endpoint 设为对应的端口。",
    ),
    "reason-unreachable": ("Not captured: the site cannot be reached{detail}.", "未采集：无法连接站点{detail}。"),
    "advice-unreachable": (
        "Start the server, and check the plan's base_url and this machine's network.",
        "请启动服务器，并检查计划中的 base_url 和本机网络。",
    ),
    "reason-unfilled": (
        "Not captured: the plan has values to fill in{detail}.",
        "未采集：计划中还有待填写的参数{detail}。",
    ),
    "advice-unfilled": (
        "Replace each FILL_ME in the plan with a real value.",
        "请把计划中的每个 FILL_ME 替换为真实的值。",
    ),
    "reason-bad-selector": (
        "Not captured: the plan's click is no valid selector{detail}.",
        "未采集：计划中的 click 不是有效的选择器{detail}。",
    ),
    "advice-bad-selector": (
        'Write a CSS selector such as ".account-card", or "text=" followed by the card\'s words.',
        '请写成 ".account-card" 这样的 CSS 选择器，或 "text=" 加卡片上的文字。',
    ),
    "reason-interrupted": (
        "Not captured: the capture ended before this turn{detail}.",
        "未采集：采集在该轮之前已结束{detail}。",
    ),
    "advice-interrupted": ("Run the capture again.", "请重新采集。"),
    "reason-unreadable-folder": ("This folder cannot be read{detail}.", "无法读取该文件夹{detail}。"),
    "advice-unreadable-folder": ("Give this user permission to read it.", "请为当前用户授予读取权限。"),
}
