"""What Minium, Airtest, Allure and Maestro leave on disk, and choosing among it."""

import json
import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from fluency.sources import load_run
from fluency.values.run import Selection
from tests.sources import rigs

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


def test_minium_items_carry_the_case_step_route_and_device_even_where_pictures_are_identical(put, find):
    put(minium(NEW), "tests/outputs/favicon.ico")
    assert find().each("case", "step", "page", "device") == [
        ("test_order", "setup", "/pages/home/home", "iPhone 15 Pro Max"),
        ("test_order", "handoff", "/pages/sku/sku", "iPhone 15 Pro Max"),
    ]


def test_minium_ids_outlive_the_run_a_new_step_and_a_time_in_a_name(put, find):
    put(
        minium(OLD, steps=["handoff", "error_20260317_155600"]),
        minium(NEW, steps=["setup", "handoff", "error_20260318_085701"]),
    )
    old, new = (find(f"tests/outputs/{run}").each("id") for run in (OLD, NEW))
    assert old == new[1:]
    assert not re.search(r"\d{6}", "".join(new))


def test_minium_tests_of_one_name_in_two_classes_stay_apart(put, find):
    put(minium(NEW, steps=["a"], kind="A"), minium(NEW, steps=["a"], kind="Bb"))
    assert find().each("case", "trial") == [("A.test_order", 1), ("Bb.test_order", 1)]


def test_minium_of_2019_is_read_and_a_crop_of_an_element_is_left_out(put, find):
    result = {"case_name": "test_ui", "screen_info": [{"name": "", "url": "/a", "path": "images/182226.123.jpg"}]}
    put({"o/test_ui/20190920182226/test_ui.json": result}, "o/test_ui/20190920182226/images/182226.123.jpg")
    put(minium(NEW, steps=["button"], use_region="element"))
    assert (find().each("case", "page"), find().left_out) == ([("test_ui", "/a")], {"crop": 1})


def test_every_run_is_judged_with_a_hint_and_latest_keeps_the_newest(put, find):
    put(minium(OLD), minium(OLD, "test_gone"), minium(NEW), "loose.png")
    assert len(find().items) == 7
    assert "--latest" in find().warnings
    latest = find(latest=True)
    assert latest.each("case", "trial") == [("test_order", 1), ("test_order", 1), ("loose", 1)]
    assert all(NEW in file for file in latest.each("screenshot")[:2])
    assert latest.left_out == {"older-run": 4}
    assert latest.warnings.endswith("they were not judged: test_gone.")


@pytest.mark.parametrize("damage", ['{"case_name": "test_or', "", "[]", b"\xff\xfe"])
def test_a_damaged_minium_result_falls_back_to_plain_screenshots_of_its_run(put, find, damage):
    files = minium(OLD)
    put(files, minium(NEW), {next(iter(files)): damage})
    assert find().each("step") == [None, None, "setup", "handoff"]
    assert "result.json is damaged" in find().warnings
    assert find(latest=True).left_out == {"older-run": 2}


@pytest.mark.parametrize(
    ("selection", "steps", "left_out"),
    [
        ({"exclude": ["SETUP"]}, ["handoff", "handoff"], {"excluded": 2}),
        ({"include": ["test_pay[1]"]}, ["setup", "handoff"], {"not-included": 2}),
        ({"include": ["pages/sku"]}, ["handoff", "handoff"], {"not-included": 2}),
        ({"include": ["/pages/sku/sku?id=7"]}, ["handoff", "handoff"], {"not-included": 2}),
        ({"include": ["*order"], "exclude": ["/pages/home/*"]}, ["handoff"], {"not-included": 2, "excluded": 1}),
    ],
)
def test_include_and_exclude_select_by_name_or_route_and_change_no_id(put, find, selection, steps, left_out):
    put(minium(NEW), minium(NEW, "test_pay[1]"))
    found = find(**selection)
    assert (found.each("step"), found.left_out) == (steps, left_out)
    assert set(found.each("id", "turn")) < set(find().each("id", "turn"))


def test_a_pattern_that_matches_nothing_is_pointed_out(put, find):
    put(minium(NEW))
    assert '--exclude "hand" matches nothing' in find(exclude=["hand"]).warnings


def test_project_keeps_its_handoff_pages_and_what_has_no_route(put, find, tmp_path):
    put(minium(NEW), "tests/loose.png", {"skill/mcp.json": {"apis": [{"name": "a", "pagePath": "pages/sku/sku"}]}})
    found = find("tests", project=tmp_path / "skill")
    assert (found.each("page"), found.left_out) == (["/pages/sku/sku", None], {"not-handoff": 1})
    assert "no recorded route, which --project kept: 1" in found.warnings


def test_airtest_pictures_get_their_step_and_its_other_pictures_are_no_screenshots(put, find):
    shots = ("1626946720174.jpg", "1626946720174_small.jpg", "1626946724547.jpg", "pay.png")
    put({"order.log/log/log.txt": AIRTEST}, *(f"order.log/log/{name}" for name in shots))
    put(*(f"order.log/{name}" for name in ("order.py", "tpl1593755001477.png", "按钮.png", "static/image/arrow.png")))
    found = find()
    assert found.each("case", "step", "device") == [
        ("order", "touch", "R5CT10"),
        ("order", "snapshot: 支付页", "R5CT10"),
    ]
    assert (found.left_out, found.warnings) == ({"thumbnail": 1, "copy": 1, "template": 2, "report-asset": 1}, "")


@pytest.mark.parametrize(
    ("folder", "expected"),
    [
        ("log/News_Flash-5", ("News_Flash-5", None)),
        ("pay.air/log/ios_/http+usbmux_/00008101", ("pay", "00008101")),
        ("reports/pay_20260318085700/log", ("pay", None)),
    ],
)
def test_airtest_of_2018_is_read_and_its_folder_names_the_case_and_device(put, find, folder, expected):
    log = airtest_log((2, {"name": "try_log_screen", "ret": "1532588127.jpg"}), (1, {"name": "swipe"}))
    put({f"{folder}/log.txt": log.replace("1626946719.3", '"2018-07-26 14:55:27"')}, f"{folder}/1532588127.jpg")
    assert find().each("case", "device", "step") == [(*expected, "swipe")]


def test_an_exported_airtest_report_beside_its_log_counts_once(put, find):
    for folder in ("export/pay.log/log", "pay.air/log"):
        put({f"{folder}/log.txt": AIRTEST}, f"{folder}/1626946720174.jpg", f"{folder}/1626946724547.jpg")
    found = find()
    assert found.each("screenshot") == ["pay.air/log/1626946720174.jpg", "pay.air/log/1626946724547.jpg"]
    assert (found.left_out, found.warnings) == ({"copy": 2}, "")


def test_airtest_pictures_from_before_the_log_began_are_an_older_run(put, find):
    put({"log/log.txt": AIRTEST}, "log/1626946720174.jpg", "log/1626946724547.jpg", "log/1626000000000.jpg")
    assert (len(find().items), find(latest=True).left_out) == (3, {"older-run": 1})


def test_a_cut_airtest_log_keeps_what_it_can_and_the_rest_is_plain(put, find):
    put({"log/log.txt": AIRTEST[: AIRTEST.index("1626946724547")]}, "log/1626946720174.jpg", "log/1626946724547.jpg")
    assert find().each("case", "step") == [("log", "touch"), ("log/1626946724547", None)]
    assert "log.txt is damaged" in find().warnings


def test_allures_raw_and_built_copies_count_once_and_either_alone_reads_alike(put, find):
    put(allure(), "html/plugin/screen-diff/logo.png")
    found = find()
    assert found.each("case", "step", "device") == [
        ("test_order", "打开卡片", "Pixel 7"),
        ("test_order", "最后", "Pixel 7"),
    ]
    assert found.left_out == {"copy": 2, "report-asset": 1}
    assert find("raw").each("id") == find("html").each("id") == found.each("id")


def test_allure_counts_once_even_where_one_copys_result_is_damaged(put, find):
    put(allure(), {"raw/aa-result.json": "{"})
    assert find().each("step") == ["打开卡片", "最后"]
    assert "aa-result.json is damaged" in find().warnings


def test_allure_takes_a_fixtures_picture_and_latest_keeps_each_tests_last_execution(put, find):
    fixture = {"name": "driver::0", "attachments": [{"source": "f-attachment.png", "type": "image/png"}]}
    put(allure(), allure(1635475274580, "bb"), "raw/f-attachment.png")
    put({"raw/c-container.json": {"children": ["bb"], "afters": [fixture]}})
    assert find("raw").each("trial") == [1, 1, 2, 2, 1]
    assert find("raw", latest=True).each("step") == ["打开卡片", "最后", "driver::0"]


def test_allure_keeps_one_titles_parameters_apart_and_finds_a_picture_that_has_no_type(put, find):
    for number, content in enumerate((b"\x89PNG", b"\xff\xd8\xff", b"a log")):
        source = f"0fd8fac9-7b5e-4dc1-9f8d-8312132aadc{number}-attachment.attach"
        result = {
            "name": "下单",
            "fullName": "m#t",
            "start": number + 1,
            "attachments": [{"name": source, "source": source}],
        }
        put({source: content, f"{number}-result.json": {**result, "parameters": [{"name": "n", "value": number}]}})
    found = find(latest=True)
    assert found.each("case") == ["m#t[n=0]", "m#t[n=1]"]
    assert "0fd8fac9" not in found.items[0].id


def test_maestro_pictures_get_their_flow_command_and_device(put, find):
    put(maestro("2026-03-13_123809", 1773385700000), maestro("2026-03-14_144939", 1773470000000))
    put("screenshots/order/01_menu.png")
    latest = find(latest=True)
    assert latest.each("step") == ["tapOnElement", "order/01_menu", "assertCondition"]
    assert set(latest.each("case", "device")) == {("order (v2)", "emulator-5554")}
    assert latest.left_out == {"older-run": 2}
    assert set(find("2026-03-13_123809").each("id")) < set(latest.each("id"))


def test_damaged_maestro_commands_fall_back_to_plain_screenshots(put, find):
    put(maestro("run", 1773385700000), {"run/commands-(order (v2).yaml).json": "[ {"})
    assert find().each("step") == [None, None]
    assert "Maestro's run/commands-" in find().warnings


JUNK = st.sampled_from(
    [None, True, -1, 1e300, "", ".", "../../x.png", "C:\\x.png", "\0.png", [], [[]], {}, [{"a": None}]]
)


def spoil(value, data):
    """The value with one part, at any depth, replaced."""
    if not isinstance(value, dict | list) or not value or data.draw(st.integers(0, 9)) == 9:
        return data.draw(JUNK)
    key = data.draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    copy = value.copy()
    copy[key] = spoil(value[key], data)
    return copy


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=80)
@given(data=st.data())
def test_no_damage_to_a_result_crashes_the_reader_or_loses_a_picture(put, tmp_path, data):
    log = [json.loads(line) for line in AIRTEST.splitlines()]
    files = minium(NEW) | allure() | maestro("m", 1773385700000) | {"log/log.txt": log, "log/1626946720174.jpg": "a"}
    name = data.draw(st.sampled_from([name for name in files if name.endswith((".json", ".txt"))]))
    files[name] = json.dumps(spoil(files[name], data))
    lines = json.loads(files[name]) if name == "log/log.txt" else log
    put(files, {"log/log.txt": "\n".join(map(json.dumps, lines if isinstance(lines, list) else [lines]))})
    run = load_run([tmp_path], Selection())
    judged = {shot.file for case in run.cases for turn in case.turns for shot in turn.shots} & set(files)
    pictures = [name for name in files if name.endswith((".png", ".jpg"))]
    assert len(judged) + sum(skipped.count for skipped in run.left_out) >= len(pictures)


def test_droidbots_crops_are_no_screenshots(put, find):
    put("states/screen_2019-05-03_205754.jpg", f"views/view_{'0a' * 16}.jpg")
    assert (len(find().items), find().left_out) == (1, {"crop": 1})


def test_maestros_bundle_names_its_flow_and_each_picture(put, find):
    files = rigs.maestro("tests", 0, "order-shard-2", {"sku/menu": "a", "lost": None}, broke=True)
    folder, commands = next(iter(files)).removesuffix("/commands.json"), next(iter(files.values()))
    commands[-1]["metadata"] |= {"sequenceNumber": 3, "artifacts": [{"path": "screenshots/step-003-tapOn.png"}]}
    put(files, f"{folder}/screenshots/step-003-tapOn.png", f"{folder}/screenshots/final.png")
    found = find()
    assert found.each("case", "step") == [("order", step) for step in ("sku/menu", "lost", "tapOnElement", "final")]
    assert found.items[1].cause == "missing-file"
    assert find(folder).each("id") == found.each("id")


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


def test_allure_3s_report_reads_as_its_raw_results_and_counts_once_beside_them(put, find):
    put(allure(), allure_3())
    assert find("three").each("id", "case") == find("raw").each("id", "case") == find().each("id", "case")
    assert find().left_out == {"copy": 4}


@pytest.mark.parametrize("report", ["html", "three"])
def test_a_built_report_without_its_attachments_gives_excluded_items(put, find, report):
    put({name: content for name, content in (allure() | allure_3()).items() if "/attachments/" not in name})
    assert find(report).each("case", "cause") == [("test_order", "missing-file")] * 2


def test_a_stale_report_beside_newer_raw_results_is_an_older_run(put, find):
    put({name: each for name, each in allure().items() if name.startswith("html")})
    put({name: each for name, each in allure(1635475274580, "bb").items() if name.startswith("raw")})
    assert find(latest=True).left_out == {"older-run": 2}


@pytest.mark.parametrize(
    ("files", "video"),
    [
        (rigs.allure("out", 0, "pay", {"page": "a"}), "out/1-attachment.mp4"),
        (rigs.maestro("out", 0, "pay", {"page": "a"}), "out/2026-12-01_100000/pay/screen-recording.mp4"),
        (rigs.airtest("out", 0, "pay", {"page": "a"}), "out/pay.air/log/20261201100000/recording_0.mp4"),
        ({"test-results/pay/end.png": "a"}, "test-results/pay/video.webm"),
    ],
)
def test_a_video_that_a_tool_attached_is_left_out_with_a_warning_unless_it_is_named(put, find, files, video):
    put(files, video)
    found, named = find(), find(".", video)
    assert (len(found.items), found.left_out) == (1, {"attached-video": 1})
    assert video in found.warnings
    assert (named.each("screenshot")[1], named.left_out) == (video, {})
