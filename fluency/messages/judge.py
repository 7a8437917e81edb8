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
    "unauthorised": (
        "it did not accept the key (HTTP {status}). Set {variable}.",
        "密钥未被接受（HTTP {status}），请设置环境变量 {variable}。",
    ),
    "refused": ("it refused the request (HTTP {status}): {detail}", "请求被拒绝（HTTP {status}）：{detail}"),
    "malformed": ("its answers were not in the form that was asked for.", "回答不符合要求的格式。"),
    "bad-key": (
        "{variable} has a character that no key has. Copy it again.",
        "{variable} 含有密钥中不应出现的字符，请重新复制。",
    ),
}
