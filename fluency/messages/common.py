"""Texts that every command shares."""

from fluency.messages import Texts

TEXTS: Texts = {
    "error": ("Error: {message}", "错误：{message}"),
    "warning": ("Warning: {message}", "警告：{message}"),
    "internal": (
        "Internal error. This is a fault in fluency; please report it with the lines above.",
        "内部错误。这是 fluency 自身的问题，请附上以上内容反馈。",
    ),
    "interrupted": ("Interrupted.", "已中断。"),
    "checking": ("Checking", "检测中"),
    "missing-path": ("{path} does not exist.", "{path} 不存在。"),
    "no-paths": ("Give at least one file or folder.", "请至少指定一个文件或文件夹。"),
    "too-large": ("{path} is over the limit of {limit} MB.", "{path} 超过 {limit} MB 的上限。"),
    "not-utf8": ("{path} is not UTF-8 text. Save it as UTF-8.", "{path} 不是 UTF-8 文本，请以 UTF-8 编码保存。"),
    "unreadable": ("Cannot read {path}: {error}.", "无法读取 {path}：{error}。"),
    "unwritable": ("Cannot write {path}: {error}.", "无法写入 {path}：{error}。"),
    "missing-extra": (
        'This needs the "{extra}" extra. In a clone of fluency, run: pipx install --force ".[{extra}]"',
        '此功能需要 "{extra}" 扩展。请在 fluency 的源码目录中运行：pipx install --force ".[{extra}]"',
    ),
    "bad-lang": ('lang must be "en" or "zh", not {value!r}.', 'lang 只能是 "en" 或 "zh"，不能是 {value!r}。'),
    "bad-min-score": (
        "The minimum score must be from 0 to 100, not {value}.",
        "最低分须在 0 到 100 之间，不能是 {value}。",
    ),
    "bad-workers": ("workers must be 1 or more, not {value}.", "workers 至少为 1，不能是 {value}。"),
    "bad-toml": ("{path} is not valid TOML: {error}.", "{path} 不是有效的 TOML：{error}。"),
    "bad-toml-punctuation": (
        "{path} is not valid TOML: {error}. That line has {found!r}; type the plain ASCII character instead.",
        "{path} 不是有效的 TOML：{error}。该行含有 {found!r}，请改用半角字符。",
    ),
    "unknown-setting": ("{path}: there is no setting {key}.", "{path}：没有 {key} 这个设置项。"),
    "misspelt-setting": (
        "{path}: there is no setting {key}. Did you mean {guess}?",
        "{path}：没有 {key} 这个设置项，是否想写 {guess}？",
    ),
    "missing-setting": ("{path}: {key} is required.", "{path}：缺少必填项 {key}。"),
    "bad-setting": ("{path}: {key} is wrong: {error}.", "{path}：{key} 的值有误：{error}。"),
    "metric-interaction": ("Interaction experience", "交互体验"),
    "metric-delivery": ("Service delivery", "服务交付"),
    "metric-quality": ("Performance quality", "性能质量"),
    "metric-coverage": ("Scenario coverage", "场景覆盖"),
    "rating-excellent": ("excellent", "表现较优"),
    "rating-needs-work": ("needs work", "需要优化"),
    "rating-insufficient": ("insufficient", "严重不足"),
    "verdict-ok": ("ok", "正常"),
    "verdict-blocked": ("blocked", "页面操作被拦截"),
    "verdict-blank": ("blank", "白屏"),
    "verdict-black": ("black", "黑屏"),
}
