"""These are the words of the review page, which knows this module as `own`."""

from fluency.messages import Text

TITLE = Text("Review", "复核")
NEEDS_SCRIPT = Text("The review page needs JavaScript.", "复核页面需要启用浏览器脚本。")
QUEUE = Text("Queue", "复核队列")
TIMELINE = Text("The recording's timeline", "录屏时间线")
PICTURE_GONE = Text(
    "The picture is missing, or is no longer the one that was judged. Run the check again, or use --root.",
    "截图缺失，或已不是检测时的那一张。请重新检测，或用 --root 指定位置。",
)
CHECKER_SAYS = Text("The checker says", "检测结果")
OTHER_LANGUAGE = Text("The report's reason, in its own language", "查看报告中的理由（报告不是中文的）")
ASK_FAULT = Text("Whose fault was it?", "问题出在哪里？")
FAULT_NAMES = {
    "page": Text("page", "页面"),
    "capture": Text("capture", "截图采集"),
    "checker": Text("checker", "检测器"),
}
FAULT_MEANINGS = {
    "page": Text("Users really meet this fault.", "用户确实会遇到这个问题。"),
    "capture": Text("The screenshot was taken too early, or of the wrong thing.", "截图过早，或截到的不是目标页面。"),
    "checker": Text("The checker misjudged the picture.", "检测器判断错了这张截图。"),
}
NOTE = Text("Note or reason (optional)", "备注或理由（可选）")
ENTER = Text("Enter", "回车")
CONFIRM = Text("Confirm and go on", "确认并继续")
PREVIOUS = Text("Previous", "上一项")
SKIP = Text("Next, without answering", "跳过，看下一项")
UNDO = Text("Undo", "撤销")
KEEP = Text("Add to the plan as a must-pass case", "加入计划，作为必过用例")
CHOOSE = Text("Choose an answer first, by its number.", "请先按数字键选择答案。")
ASK_VERDICT = Text(
    "If the checker misjudged it, what is the right verdict? Press its number.",
    "如果是检测器判断错了，正确的判定是什么？请按对应的数字键。",
)
UNSEEN = Text("No answer is taken until the picture is shown.", "截图显示出来之前不能作答。")
SAVING = Text("Saving…", "保存中…")
DRAFT = Text("This browser keeps the note until you answer.", "备注暂存在本浏览器中，作答时一并保存。")
NOT_SAVED = Text("Not saved:", "未保存：")
OFFLINE = Text(
    "fluency review has stopped. Start it again, on port {port} (--port {port}), and this page goes on from here.",
    "复核服务已停止。请在 {port} 端口重新启动（--port {port}），本页会从这里继续。",
)
FINISHED = Text(
    "The queue is finished, and your answers are saved. Press Ctrl+C in the terminal to stop.",
    "队列已复核完毕，回答均已保存。在终端按 Ctrl+C 即可结束。",
)
UNSAMPLED = Text(
    "Passes that were not sampled: {count}. A larger --sample draws more.",
    "还有 {count} 个通过项未被抽查，调大 --sample 可多抽一些。",
)
ALL_SAMPLED = Text("No pass was left out of the sample.", "所有通过项都已抽查。")
MAKING_THEM_COUNT = Text("Making answers count", "让复核结果生效")
AGREEMENT = Text("Agreement", "一致性")
AGREEMENT_HEADINGS = (Text("Between", "对比双方"), Text("Agreed", "一致"), Text("Cohen's kappa", "卡帕系数"))
