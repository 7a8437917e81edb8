"""The gate's reasons and warnings."""

from fluency.messages import Texts

TEXTS: Texts = {
    "comma": (", ", "、"),
    "and-more": ("{names} and {count} more", "{names}，另有 {count} 项"),
    "turn": ("turn {number}", "第 {number} 轮"),
    "trial": ("trial {number}", "第 {number} 次"),
    "indicator-text": ("text validity", "文字有效性"),
    "indicator-page": ("page validity", "页面有效性"),
    "metric-interaction": ("interaction", "交互体验"),
    "metric-delivery": ("delivery", "服务交付"),
    "metric-quality": ("quality", "性能质量"),
    "metric-coverage": ("coverage", "场景覆盖"),
    "reaches": ("{metric} {score} reaches {minimum}", "{metric} {score} 分，达到 {minimum} 分"),
    "below": ("{metric} {score} is below {minimum}", "{metric} {score} 分，低于 {minimum} 分"),
    "reaches-waived": (
        "{metric} {score} is {gated} with waivers, which reaches {minimum}",
        "{metric} {score} 分，计入豁免后为 {gated} 分，达到 {minimum} 分",
    ),
    "below-waived": (
        "{metric} {score} is {gated} with waivers, which is still below {minimum}",
        "{metric} {score} 分，计入豁免后为 {gated} 分，仍低于 {minimum} 分",
    ),
    "cannot-reach": (
        "{metric} can reach at most {score}, below {minimum}, even if every pending item passes",
        "即使待判定的检查项全部通过，{metric}最高也只有 {score} 分，低于 {minimum} 分",
    ),
    "pending": (
        "{metric} is not scored while items await a judgement ({count})",
        "{metric}还有 {count} 个检查项待判定，暂无得分",
    ),
    "unscored": ("{metric} is not scored: nothing was evaluated", "{metric}没有得分：没有可评估的内容"),
    "no-screenshots": ("{metric} is not scored: no screenshots were found", "{metric}没有得分：没有找到截图"),
    "nothing-gated": (
        "gate.ungated leaves no metric of this run to gate on",
        "gate.ungated 排除了本次运行的全部指标，门禁无从判断",
    ),
    "unevaluated": (
        "{count} of {total} items could not be evaluated, over the limit of {limit}",
        "{total} 个检查项中有 {count} 个未能评估，超过 {limit} 的上限",
    ),
    "first-review-passed": (
        "all four metrics reach the first review's pass marks",
        "四项关键指标均达到首次评测的分数要求",
    ),
    "first-review-failed": (
        "a first review needs all four metrics at the platform's pass marks",
        "首次评测要求四项关键指标均达到平台分数要求",
    ),
    "first-review-incomplete": (
        "a first review cannot pass while a metric is not scored",
        "仍有指标没有得分，首次评测无法通过",
    ),
    "veto-verdict": ('verdict "{pattern}"', "判定“{pattern}”"),
    "veto-case": ('case "{pattern}"', "用例“{pattern}”"),
    "veto-page": ('page "{pattern}"', "页面“{pattern}”"),
    "vetoed": ("failures under the veto on {rule} ({count}): {names}", "{rule}一票否决，{count} 项未通过：{names}"),
    "veto-idle": (
        "the veto on {rule} matches nothing that was evaluated",
        "{rule}的一票否决没有匹配到任何已评估的检查项",
    ),
    "tally": ("{name} ({passed} of {total} passed)", "{name}（{total} 次通过 {passed} 次）"),
    "flaky": ("flaky cases ({count}): {names}", "{count} 个用例结果不稳定：{names}"),
    "pass-rate-below": ("pass rate below {rate}: {names}", "通过率低于 {rate}：{names}"),
    "pass-rate-reached": (
        "every case with several trials has a pass rate of {rate} or more",
        "多次试验的用例通过率均达到 {rate}",
    ),
    "new": ("new failures since the baseline ({count}): {names}", "相比基线新增 {count} 项未通过：{names}"),
    "new-doubtful": (
        "doubtful new failures, which only warn ({count}): {names}",
        "新增 {count} 项存疑的未通过，仅作提醒：{names}",
    ),
    "new-tolerated": (
        "new failures in cases that still reach the pass rate ({count}): {names}",
        "新增 {count} 项未通过，但所属用例仍达到通过率要求：{names}",
    ),
    "nothing-new": ("no new failure since the baseline", "相比基线没有新增未通过项"),
    "new-excused": (
        "each new failure since the baseline is waived or only warns",
        "相比基线新增的未通过项均已豁免或仅作提醒",
    ),
    "vanished": (
        "cases in the baseline that this run lacks ({count}): {names}",
        "基线中有 {count} 个用例在本次运行中消失：{names}",
    ),
    "vanished-items": (
        "items in the baseline that this run lacks ({count}): {names}",
        "基线中有 {count} 个检查项在本次运行中消失：{names}",
    ),
    "model-changed": (
        "the model changed from {old} to {new} since the baseline, so a changed verdict may not be a changed page",
        "检测模型已从基线的 {old} 变为 {new}，判定的变化未必来自页面的变化",
    ),
    "waived": ("waived failures ({count}): {names}", "已豁免 {count} 项未通过：{names}"),
    "waiver-expired": ("the waiver for {keys} expired after {until}", "{keys} 的豁免已于 {until} 到期"),
    "waiver-unused": (
        "the waiver for {keys} is unused: it matches no failure",
        "{keys} 的豁免未被使用：没有匹配到未通过项",
    ),
    "waiver-reason": ("Accepted for now: say why here", "暂时接受：请在此写明原因"),
}
