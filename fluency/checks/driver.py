"""Faults that a driver saw, and that a picture cannot prove."""

from dataclasses import replace

from fluency.checks.details import aside
from fluency.checks.exclusion import RIG_FAULTS
from fluency.checks.unreached import NO_PAGE_OPENED, NO_SUCH_PAGE
from fluency.messages import Text, common
from fluency.values.causes import Cause, Ruling
from fluency.values.evidence import Evidence
from fluency.values.verdict import Verdict
from fluency.vision.observation import Observation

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
SCRIPT_ERROR = Cause(
    "script-error",
    "blank",
    name=Text("Script error", "脚本错误"),
    reason=Text("A script failed, and the page stayed empty{detail}.", "脚本出错，页面没有显示内容{detail}。"),
    advice=Text(
        "Fix the error. The page may rely on a query value or stored state that the handoff does not bring.",
        "请修复该错误。页面可能依赖了跳转时没有带上的参数或本地状态。",
    ),
)
SCRIPT_ERROR_ON_BLACK = replace(SCRIPT_ERROR, verdict="black")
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
DESPITE = Text("{reason} The picture alone reads as {verdict}.", "{reason}仅看截图的结果为“{verdict}”。")

APP_FAULTS = {cause.code: cause for cause in (CRASH, LOAD_FAILED, UNRESPONSIVE)}
# A page that does not exist is a wrong page, and it leaves the user with an empty one too.
APP_FAULTS |= {code: replace(cause, verdict="blank") for code, cause in NO_SUCH_PAGE.items()}
LOADING_DIALOGS = ("showLoading", "showToast")
# A scrim fainter than this does not show in a picture.
INVISIBLE_OPACITY = 0.1


def driver(seen: Observation, so_far: Verdict) -> Ruling | None:
    ruling = _fault(seen.evidence, so_far)
    if ruling and ruling.label and so_far.label and ruling.label != so_far.label:
        return replace(ruling, reason=DESPITE(reason=ruling.reason, verdict=common.VERDICTS[so_far.label]()))
    return ruling


def _fault(evidence: Evidence, so_far: Verdict) -> Ruling | None:
    if evidence.fault in APP_FAULTS:
        return APP_FAULTS[evidence.fault](detail=aside(evidence.error))
    if evidence.fault and evidence.fault not in (*NO_PAGE_OPENED, *RIG_FAULTS):
        return REPORTED_FAULT(detail=aside(evidence.fault, evidence.error))
    if dialog := evidence.dialog:
        cause = NATIVE_LOADING if dialog.type in LOADING_DIALOGS else NATIVE_DIALOG
        return cause(detail=aside(dialog.type, dialog.message))
    # Where the picture shows the fault too, it says more about it.
    if (mask := evidence.mask) and so_far.label in (None, "ok"):
        cause = MASK if mask.opacity >= INVISIBLE_OPACITY else TRANSPARENT_MASK
        return cause(detail=aside(mask.element), region=mask.region)
    if evidence.script_error is not None and so_far.label in ("blank", "black"):
        cause = SCRIPT_ERROR if so_far.label == "blank" else SCRIPT_ERROR_ON_BLACK
        return cause(detail=aside(evidence.script_error))
    return None
