"""Faults that a driver saw, and that a picture cannot prove."""

from collections.abc import Iterator
from dataclasses import replace

from fluency.checks.details import aside
from fluency.checks.exclusion import RIG_FAULTS
from fluency.checks.unreached import NO_PAGE_OPENED, NO_SUCH_PAGE
from fluency.messages import Text
from fluency.values.causes import Cause, Effect, Finding
from fluency.vision.observation import Observation

# Where the picture shows a fault too, it says more than "a mask" does.
SEEN_IN_PICTURE: tuple[Effect, ...] = ("blocked", "blank", "black")

TRANSPARENT_MASK = Cause(
    "transparent-mask",
    "blocked",
    name=Text("Transparent mask", "透明蒙层"),
    reason=Text(
        "A transparent mask takes the taps that are meant for the page{detail}.", "透明蒙层拦截了页面上的点击{detail}。"
    ),
    advice=Text(
        "Remove the layer when its pop-up closes, or give it pointer-events: none: opacity 0 still takes taps. "
        "If the element named is the page itself, take its inert, pointer-events: none or click guard off.",
        "弹窗关闭时请一并移除蒙层，或为其设置 pointer-events: none：透明度为 0 的元素仍会拦截点击。"
        "若所指元素是页面本身，请去掉它的 inert、pointer-events: none 或点击拦截。",
    ),
    defers_to=SEEN_IN_PICTURE,
)
MASK = Cause(
    "mask",
    "blocked",
    name=Text("Mask", "蒙层"),
    reason=Text("A mask takes the taps that are meant for the page{detail}.", "蒙层拦截了页面上的点击{detail}。"),
    advice=Text(
        "Open the handoff page without the mask, and show it only after the user acts.",
        "handoff 页面打开时不要显示蒙层，等用户操作后再显示。",
    ),
    defers_to=SEEN_IN_PICTURE,
)
NATIVE_DIALOG = Cause(
    "native-dialog",
    "blocked",
    name=Text("Native dialog", "原生弹窗"),
    reason=Text("A native dialog blocks the page{detail}.", "原生弹窗拦截了页面操作{detail}。"),
    advice=Text(
        "Raise no dialog as the page opens. Put the message in the page, or wait until the user acts.",
        "页面打开时不要弹窗。请把提示写在页面内，或等用户操作后再弹出。",
    ),
)
NATIVE_LOADING = Cause(
    "native-loading",
    "blocked",
    name=Text("Native loading box", "原生加载框"),
    reason=Text("A native loading box or mask stayed over the page{detail}.", "原生加载框或蒙层一直覆盖页面{detail}。"),
    advice=Text(
        "Call wx.hideLoading on every path, failures included, or show progress inside the page.",
        "请在包括失败在内的每个分支调用 wx.hideLoading，或改为在页面内显示加载进度。",
    ),
)
UNRESPONSIVE = Cause(
    "unresponsive",
    "blocked",
    name=Text("Not responding", "页面无响应"),
    reason=Text("The page stopped responding{detail}.", "页面无响应{detail}。"),
    advice=Text(
        "Look for an endless loop or a very long task in the code that runs as the page opens.",
        "请排查页面打开时执行的代码中是否有死循环或耗时过长的任务。",
    ),
)
CRASH = Cause(
    "crash",
    "blank",
    name=Text("Crash", "页面崩溃"),
    reason=Text("The page crashed{detail}.", "页面崩溃{detail}。"),
    advice=Text(
        "Look for what exhausts memory as the page loads: huge images, an endless list or a runaway loop.",
        "请排查页面加载时耗尽内存的原因，如超大图片、无限列表或失控的循环。",
    ),
)
LOAD_FAILED = Cause(
    "load-failed",
    "blank",
    name=Text("Not loaded", "加载失败"),
    reason=Text("The page did not load{detail}.", "页面未能加载{detail}。"),
    advice=Text(
        "Make the server answer within the wait, without a loop of redirects.",
        "请确保服务器在等待时间内响应，且没有循环重定向。",
    ),
)
BROKEN_PAGE = Cause(
    "broken-page",
    "blank",
    name=Text("Broken page", "页面无法编译或加载"),
    reason=Text("The page does not compile or load{detail}.", "页面无法编译或加载{detail}。"),
    advice=Text("Fix the error in the file that is named.", "请修复所指文件中的错误。"),
)
# Many good pages log an error, so one counts only as the reason why a page is empty.
SCRIPT_ERROR = Cause(
    "script-error",
    "blank",
    name=Text("Script error", "脚本错误"),
    reason=Text("A script failed, and the page stayed empty{detail}.", "脚本出错，页面没有显示内容{detail}。"),
    advice=Text(
        "Fix the error. The page may rely on a query value or stored state that the handoff does not bring.",
        "请修复该错误。页面可能依赖了跳转时没有带上的参数或本地状态。",
    ),
    only_over=("blank", "black"),
)
SCRIPT_ERROR_ON_BLACK = replace(SCRIPT_ERROR, effect="black")
REPORTED_FAULT = Cause(
    "reported-fault",
    "failed",
    name=Text("Fault reported by the rig", "测试工具报告的故障"),
    reason=Text("The test rig reported a fault{detail}.", "测试工具报告了故障{detail}。"),
    advice=Text(
        'Read the log of the rig. If the rig itself was at fault, record the shot as "excluded": "system".',
        '请查看测试工具的日志。若故障出在工具而非页面，请把该截图记为 "excluded": "system"。',
    ),
)

APP_FAULTS = {cause.code: cause for cause in (BROKEN_PAGE, CRASH, LOAD_FAILED, UNRESPONSIVE)}
# A page that does not exist is a wrong page, and it leaves the user with an empty one too.
APP_FAULTS |= {code: replace(cause, effect="blank") for code, cause in NO_SUCH_PAGE.items()}
LOADING_DIALOGS = ("showLoading", "showToast")
# A scrim fainter than this does not show in a picture.
INVISIBLE_OPACITY = 0.1


def driver(seen: Observation) -> Iterator[Finding]:
    evidence = seen.evidence

    def found(cause: Cause, *details: str) -> Finding:
        return cause(witness="driver", detail=aside(*details), location=evidence.location)

    if evidence.fault in APP_FAULTS:
        yield found(APP_FAULTS[evidence.fault], evidence.error)
    elif evidence.fault and evidence.fault not in (*NO_PAGE_OPENED, *RIG_FAULTS):
        yield found(REPORTED_FAULT, evidence.fault, evidence.error)
    elif dialog := evidence.dialog:
        cause = NATIVE_LOADING if dialog.type in LOADING_DIALOGS else NATIVE_DIALOG
        yield found(cause, dialog.type, dialog.message)
    else:
        if mask := evidence.mask:
            cause = MASK if mask.opacity >= INVISIBLE_OPACITY else TRANSPARENT_MASK
            yield cause(witness="driver", detail=aside(mask.element), region=mask.region)
        if evidence.script_error is not None:
            cause = SCRIPT_ERROR_ON_BLACK if seen.histogram.colour == "black" else SCRIPT_ERROR
            yield found(cause, evidence.script_error)
