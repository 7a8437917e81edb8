"""Capturing, and writing a first plan."""

from fluency.messages import Texts

TEXTS: Texts = {
    "capturing": ("Capturing", "采集中"),
    "done": (
        "Recorded {recorded}, excluded {excluded}. To judge the run: fluency check {path}",
        "已采集 {recorded} 项，剔除 {excluded} 项。检测请运行：fluency check {path}",
    ),
    "excluded": ("{count} excluded. {reason} {advice}", "剔除 {count} 项。{reason}{advice}"),
    "bad-yaml": (
        "{path}, line {line}: not valid YAML: {error}. Indent with spaces, and quote a value with : # [ or a comma.",
        "{path} 第 {line} 行：不是有效的 YAML：{error}。请用空格缩进；含有 : # [ 或逗号的值须加引号。",
    ),
    "yaml-punctuation": (
        "{path}, line {line}: type the plain ASCII character in place of {found!r}.",
        "{path} 第 {line} 行：请把 {found!r} 改为半角字符。",
    ),
    "unknown-device": (
        'The plan names the device "{name}", which Playwright does not know. The nearest are {guesses}.',
        "计划中的设备“{name}”不在 Playwright 的设备列表中，最接近的是 {guesses}。",
    ),
    "bad-storage-state": (
        "{path} is no saved login state. Make one with: playwright open --save-storage=FILE URL",
        "{path} 不是登录态文件。可用以下命令生成：playwright open --save-storage=文件 网址",
    ),
    "bad-endpoint": (
        'capture.endpoint must be an address such as ws://127.0.0.1:9420, not "{value}".',
        "capture.endpoint 须为 ws://127.0.0.1:9420 这样的地址，不能是“{value}”。",
    ),
    "not-ours": (
        "{path} exists, and is not from an earlier capture. Give --out another folder.",
        "{path} 已存在，且不是之前采集的结果。请为 --out 指定其他文件夹。",
    ),
    "browser-only": (
        "DevTools uses its simulator's own device and login, so the plan's {fields} had no effect.",
        "开发者工具使用模拟器自身的机型和登录态，计划中的 {fields} 未生效。",
    ),
    "modals-unwatched": (
        "Native modals could not be watched on some pages, so only their pictures are judged.",
        "部分页面无法监测原生弹窗，只能依据截图判断。",
    ),
    "no-handoffs": (
        "{path} declares no handoff page: no API has a pagePath, and there is no page metadata. Nothing was written.",
        "{path} 没有声明任何 handoff 页面：没有原子接口配置 pagePath，也没有页面元数据。未写入任何文件。",
    ),
    "apis-without-page": (
        "These APIs declare no handoff page, so the plan has no case for them: {names}.",
        "以下原子接口没有声明 handoff 页面，计划中没有对应的用例：{names}。",
    ),
    "pages-missing": (
        "These handoff pages are not in app.json: {names}.",
        "以下 handoff 页面不在 app.json 中：{names}。",
    ),
    "wrote": ("Wrote {path}", "已写入 {path}"),
    "kept": ("Kept {path}, which already exists", "{path} 已存在，未改动"),
    "plan-summary": (
        "Cases: {cases}. Cases with a FILL_ME to replace, which are excluded until then: {unfilled}.",
        "共 {cases} 个用例，其中 {unfilled} 个含有待填写的 FILL_ME，填写前会被剔除。",
    ),
    "next": (
        "Next: fluency capture {plan} --out run --driver devtools --check",
        "下一步：fluency capture {plan} --out run --driver devtools --check",
    ),
    "plan-head": (
        "A capture plan: one case for each handoff page that the project declares.\n"
        "Replace each marked value with a real one. Until then, its turn is excluded.\n"
        "An API builds its card's query when it runs, so check the names against the handoff that it returns.",
        "采集计划：项目声明的每个 handoff 页面对应一个用例。\n"
        "请把标记处替换为真实的值；替换之前，该轮会被剔除。\n"
        "卡片的参数由原子接口在运行时生成，请对照接口返回的 handoff 核对参数名。",
    ),
    "plan-base": (
        "Where the H5 build is served. DevTools does not use it.",
        "H5 版本的访问地址。使用开发者工具时无需填写。",
    ),
    "settings-gate": (
        "The gate fails below these scores. The default is the platform's pass mark.",
        "低于以下分数时门禁不通过。默认值为平台的及格线。",
    ),
    "settings-capture": (
        "Seconds that a page may stay blank, and that it is watched for pop-ups once it shows.",
        "页面允许白屏的秒数，以及出现内容后继续观察弹窗的秒数。",
    ),
    "settings-coverage": (
        "Scenario coverage needs the two top features and their weights, from WeChat's report.",
        "场景覆盖需要 Top 1、Top 2 功能及其权重，请从微信的评测报告中获取。",
    ),
}
