"""Why the model judge gave no answer."""

from fluency.messages import Texts

TEXTS: Texts = {
    "timeout": (
        "it did not answer within {seconds:g} s (judge.timeout_s).",
        "{seconds:g} 秒内没有响应（judge.timeout_s）。",
    ),
    "unreachable": ("its endpoint cannot be reached (judge.base_url).", "无法连接其地址（judge.base_url）。"),
    "rate-limited": (
        "it kept to its rate limit (HTTP {status}). Lower judge.workers.",
        "触发限流（HTTP {status}），请调低 judge.workers。",
    ),
    "refused": ("it refused the request (HTTP {status}): {detail}", "请求被拒绝（HTTP {status}）：{detail}"),
}
