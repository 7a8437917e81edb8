"""One detailed sample of each test tool's output. `rigs` makes plainer ones, all of one signature."""

import json

OLD, NEW = "20260317155559", "20260318085700"


def minium(run, case="test_order", steps=("setup", "handoff"), kind="OrderTest", **screen):
    folder = f"tests/outputs/{run}/{case}/{run}02320{len(kind)}"
    urls = {"setup": "/pages/home/home"}
    screens = [
        {"name": step, "url": urls.get(step, "/pages/sku/sku"), "path": f"images\\{step}.png", **screen}
        for step in steps
    ]
    device = {"system_info": {"brand": "devtools", "model": "iPhone 15 Pro Max"}}
    result = {"case_name": case, "test_type": kind, "device": device, "screen_info": screens, "appId": ""}
    return {f"{folder}/result.json": result} | {f"{folder}/images/{step}.png": "one picture" for step in steps}


def airtest_log(*calls):
    lines = ({"tag": "function", "depth": depth, "time": 1626946719.3, "data": data} for depth, data in calls)
    return "".join(json.dumps(line) + "\r\n" for line in lines)


def screen(name):
    return 2, {"name": "try_log_screen", "ret": {"screen": name, "resolution": [720, 1280]}}


AIRTEST = airtest_log(
    (1, {"name": "connect_device", "call_args": {"uri": "Android://127.0.0.1:5037/R5CT10?cap_method=JAVACAP"}}),
    screen("1626946720174.jpg"),
    (1, {"name": "touch", "ret": [354.0, 653.0]}),
    screen("1626946724547.jpg"),
    (
        1,
        {
            "name": "snapshot",
            "call_args": {"filename": "pay.png", "msg": "支付页"},
            "ret": {"screen": "1626946724547.jpg"},
        },
    ),
)


def allure(start=1635413157305, raw="aa"):
    def stage(first, second):
        inner = {"name": "打开卡片", "attachments": [{"name": "截图", "source": first, "type": "image/png"}]}
        own = [{"name": "最后", "source": second, "type": "image/png"}, {"source": "x.txt", "type": "text/plain"}]
        return {"steps": [{"name": "下单", "steps": [inner]}], "attachments": own}

    names = {"name": "test_order", "fullName": "cases.demo#test_order", "historyId": "d4fb"}
    names["parameters"] = [{"name": "device", "value": "'Pixel 7'"}]
    sources = f"{raw}1-attachment.png", f"{raw}2-attachment.attach"
    return {
        f"raw/{raw}-result.json": {**names, "uuid": raw, "start": start, **stage(*sources)},
        **{f"raw/{source}": "same" for source in sources},
        f"html/data/test-cases/{raw}.json": {
            **names,
            "time": {"start": start},
            "testStage": stage(f"{raw}3.png", f"{raw}4.png"),
        },
        **{f"html/data/attachments/{raw}{number}.png": "same" for number in (3, 4)},
    }


def maestro(run, start):
    def command(kind, at, status="COMPLETED", **fields):
        return {"command": {kind: fields}, "metadata": {"status": status, "timestamp": start + at}}

    commands = [
        command("assertConditionCommand", 50, "FAILED"),
        command("defineVariablesCommand", 0, env={"MAESTRO_DEVICE_UDID": "emulator-5554"}),
        command("tapOnElement", 10, "WARNED"),
        command("takeScreenshotCommand", 20, path="order/01_menu"),
    ]
    return {
        f"{run}/commands-(order (v2).yaml).json": commands,
        f"{run}/screenshot-⚠️-{start + 20}-(order (v2).yaml).png": "a",
        f"{run}/screenshot-❌-{start + 90}-(order (v2).yaml).png": "b",
    }


def allure_3():
    """As Allure 3.18 builds the report of `allure()`'s results."""

    def attached(name, id):
        return {"type": "attachment", "link": {"id": id, "ext": ".png", "contentType": "image/png", "name": name}}

    first, last = attached("截图", "c1"), attached("最后", "c2")
    result = {
        "name": "test_order",
        "fullName": "cases.demo#test_order",
        "start": 1635413157305,
        "parameters": [{"name": "device", "value": "'Pixel 7'", "excluded": False}],
        "steps": [{"name": "下单", "steps": [{"name": "打开卡片", "steps": [first]}]}, last],
        "attachments": [first, last],
    }
    return {"three/data/test-results/c.json": result} | {f"three/data/attachments/c{n}.png": "same" for n in (1, 2)}
