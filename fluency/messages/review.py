"""The review page and command."""

from fluency.messages import Texts

TEXTS: Texts = {
    "serving": ("Reviewing as {name} at {url}", "复核人 {name}，请打开 {url}"),
    "serving-how": (
        "{done} of {total} answered. Each answer is saved to {sets} at once. Press Ctrl+C to stop.",
        "已复核 {done} / {total} 项。每个回答都会立即保存到 {sets}。按 Ctrl+C 结束。",
    ),
    "nothing": ("This report has nothing to review.", "这份报告没有需要复核的内容。"),
    "no-pictures": (
        "None of the report's pictures is under {root}. If they have moved, name their folder with --root.",
        "{root} 下找不到报告中的任何截图。如果截图已移动，请用 --root 指定所在文件夹。",
    ),
    "no-run": (
        "The run is no longer at {root}. Name its folder with --root.",
        "{root} 下已没有这次运行的记录，请用 --root 指定所在文件夹。",
    ),
    "some-pictures": (
        "Pictures that are no longer under {root} are left out of the queue ({count}).",
        "有 {count} 张截图已不在 {root} 下，未加入复核队列。",
    ),
    "sets-inside": (
        "{sets} lies inside the checked folder, so the next check would judge its copies too. Choose another --sets.",
        "{sets} 位于被检测的文件夹内，下次检测会把其中的副本也算进去。请用 --sets 另选位置。",
    ),
    "no-reviewer": ("Give your name with --reviewer.", "请用 --reviewer 指定复核人。"),
    "port": (
        "Cannot listen on port {port}: {error}. Leave out --port to use a free one.",
        "无法监听端口 {port}：{error}。去掉 --port 即可自动选择空闲端口。",
    ),
    "not-answers": (
        "{path} is not a file of review answers ({key}: {error}).",
        "{path} 不是复核回答文件（{key}：{error}）。",
    ),
    "other-origin": (
        "Refused: only the review page may ask. Paste its address into the browser's address bar.",
        "已拒绝：只接受复核页面自身的请求。请把地址粘贴到浏览器地址栏打开。",
    ),
    "not-found": ("There is nothing at this address.", "此地址没有内容。"),
    "bad-answer": ("That is not an answer to this question.", "这不是该问题的有效回答。"),
    "stale": ("This item is not in the review that is running. Reload the page.", "当前复核中没有这一项，请刷新页面。"),
    "picture-gone": (
        "The picture is missing, or is no longer the one that was judged. Run the check again, or use --root.",
        "截图缺失，或已不是检测时的那一张。请重新检测，或用 --root 指定位置。",
    ),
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
    "agreement": ("Agreement", "一致性"),
    "between": ("Between", "对比双方"),
    "agreed": ("Agreed", "一致"),
    "kappa": ("Cohen's kappa", "Cohen's kappa"),
    "checker": ("the checker", "检测器"),
    "pair-verdicts": ("{one} and {other}", "{one} 与 {other}"),
    "pair-relevance": ("{one} and {other}, on relevance", "{one} 与 {other}（有效性）"),
    "undefined": ("undefined", "无法计算"),
    "sets": (
        "Sets: golden {golden}, mistakes {mistakes}, challenge {challenge}",
        "评测集：黄金集 {golden}，错题集 {mistakes}，挑战集 {challenge}",
    ),
    "faults": (
        "Faults: page {page}, capture {capture}, checker {checker}",
        "归因：页面 {page}，截图采集 {capture}，检测器 {checker}",
    ),
    "progress": ("{name} has answered {done} of {total}.", "{name} 已复核 {done} / {total} 项。"),
}
