"""The review page and command."""

from fluency.messages import Texts

TEXTS: Texts = {
    "not-answers": (
        "{path} is not a file of review answers ({key}: {error}).",
        "{path} 不是复核回答文件（{key}：{error}）。",
    ),
    "other-origin": (
        "Refused: only the review page may ask. Paste its address into the browser's address bar.",
        "已拒绝：只接受复核页面自身的请求。请把地址粘贴到浏览器地址栏打开。",
    ),
    "not-found": ("There is nothing at this address.", "此地址没有内容。"),
    # The page.
    "title": ("Review", "复核"),
    "needs-script": ("The review page needs JavaScript.", "复核页面需要启用 JavaScript。"),
    "queue": ("Queue", "复核队列"),
    "why-failure": ("Failure", "未通过"),
    "why-doubtful": ("Doubtful pass", "存疑的通过项"),
    "why-pending": ("Awaiting a judgement", "待判定"),
    "why-sample": ("Random sample of passes", "随机抽查的通过项"),
    "earlier": ("Earlier turns", "此前的对话"),
    "checker-says": ("The checker says", "检测结果"),
    "ask-fluency": ("What does a user land on?", "用户打开后看到的页面是？"),
    "ask-text": ("Does the reply answer the user's need?", "文字回复是否有效解答了用户需求？"),
    "ask-page": ("Is the card's page closely related to the reply?", "账号卡片对应的页面与文字回复的关联性是否够强？"),
    "valid": ("yes, valid", "是，有效"),
    "invalid": ("no, not valid", "否，无效"),
    "ask-fault": ("Whose fault was it?", "问题出在哪里？"),
    "fault-page": ("page", "页面"),
    "fault-capture": ("capture", "截图采集"),
    "fault-checker": ("checker", "检测器"),
    "means-page": ("Users really meet this fault.", "用户确实会遇到这个问题。"),
    "means-capture": (
        "The screenshot was taken too early, or of the wrong thing.",
        "截图过早，或截到的不是目标页面。",
    ),
    "means-checker": ("fluency misjudged the picture.", "fluency 判断错了这张截图。"),
    "note": ("Note or reason (optional)", "备注或理由（可选）"),
    "confirm": ("Confirm and go on", "确认并继续"),
    "previous": ("Previous", "上一项"),
    "skip": ("Next, without answering", "跳过，看下一项"),
    "undo": ("Undo", "撤销"),
    "choose": ("Press 1 or 2 first.", "请先按 1 或 2 作答。"),
    "saving": ("Saving…", "保存中…"),
    "saved-in": ("Saved in {folder}", "已保存到 {folder}"),
    "saved-disputed": ("Saved. Reviewers are split, so it is in no set.", "已保存。复核人意见各半，暂不入集。"),
    "saved-judgement": ("Saved. The next fluency score counts it.", "已保存，下次运行 fluency score 时计入。"),
    "not-saved": ("Not saved:", "未保存："),
    "offline": (
        "fluency review has stopped. Start it again to go on from here.",
        "fluency review 已停止，重新启动即可从这里继续。",
    ),
    "finished": (
        "Every item is answered and saved. You can close this page and press Ctrl+C in the terminal.",
        "全部复核完毕并已保存。可以关闭本页，并在终端按 Ctrl+C。",
    ),
    # The summary.
    "between": ("Between", "对比双方"),
    "agreed": ("Agreed", "一致"),
    "kappa": ("Cohen's kappa", "Cohen's kappa"),
    "pair-verdicts": ("{one} and {other}", "{one} 与 {other}"),
    "pair-relevance": ("{one} and {other}, on relevance", "{one} 与 {other}（有效性）"),
}
