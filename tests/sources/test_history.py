"""--latest, and what a newer execution owes."""

import pytest

from tests.sources.rigs import TOOLS, airtest, allure, maestro, minium, run_json, zipped

every_tool = pytest.mark.parametrize("tool", TOOLS)
PAGE = {"page": "a picture"}


def run_of(*cases, day=1):
    turns = [{"shots": [{"file": "1.png"}]}]
    return {"created_at": f"2026-12-0{day}T10:00:00Z", "cases": [{"id": case, "turns": turns} for case in cases]}


@every_tool
def test_latest_keeps_the_newest_run_of_one_root(put, find, tool):
    put(tool("out", 0, "pay", PAGE), newer := tool("out", 1, "pay", PAGE))
    found = find(latest=True)
    assert (len(found.items), found.left_out) == (1, {"older-run": 1})
    assert found.items[0].screenshot in newer


@every_tool
@pytest.mark.parametrize("paths", [["."], ["one", "two"]])
@pytest.mark.parametrize("other", ["pay", "menu"])
def test_no_shard_displaces_another(put, find, tool, paths, other):
    put(tool("one", 0, "pay", PAGE), tool("two", 1, other, PAGE))
    found = find(*paths, latest=True)
    assert (found.each("case"), found.left_out) == (["pay", other], {})


@every_tool
def test_an_older_picture_does_not_stand_in_for_an_execution_that_took_none(put, find, tool):
    put(tool("out", 0, "pay", PAGE))
    ids = find().each("id")
    put(tool("out", 1, "pay", {}, broke=True))
    found = find(latest=True)
    assert found.each("id", "status", "screenshot") == [(ids[0], "excluded", None)]
    assert "lack screenshots that an earlier run of them took" in found.warnings
    assert [bool(file) for file in find().each("screenshot")] == [True, False]


@every_tool
def test_a_test_that_never_takes_a_picture_is_no_fault(put, find, tool):
    put(*(tool("out", day, test, pictures) for day in (0, 1) for test, pictures in (("pay", PAGE), ("api", {}))))
    assert find(latest=True).each("case") == ["pay"]


@pytest.mark.parametrize("tool", [minium, allure, maestro])
@pytest.mark.parametrize(("broke", "steps"), [(True, ["setup", "page"]), (False, ["setup"])])
def test_a_test_that_broke_halfway_owes_its_later_pictures_and_one_that_passed_has_changed(
    put, find, tool, broke, steps
):
    put(tool("out", 0, "pay", {"setup": "a", **PAGE}), tool("out", 1, "pay", {"setup": "a"}, broke=broke))
    assert find(latest=True).each("step") == steps


@pytest.mark.parametrize(
    ("tool", "left"),
    [
        (minium, {"out/20261202100000/loader.log": ""}),
        (minium, {"out/20261202100000/pay/20261202100000000001/run.log": ""}),
        (minium, minium("out", 1, "api", {})),
        (maestro, {"out/2026-12-02_100000/maestro.log": ""}),
        (maestro, {"out/2026-12-02_100000/pay/commands.json": "[{", "out/2026-12-02_100000/pay/manifest.json": {}}),
        (airtest, {"out/pay.air/log/20261202100000/runner.log": ""}),
        (run_json, {"out/pay-20261202-100000/rig.log": ""}),
    ],
)
def test_a_newest_run_that_left_no_picture_at_all_is_not_evaluated(put, find, tool, left):
    put(tool("out", 0, "pay", PAGE), left)
    assert find(latest=True).each("status", "screenshot") == [("excluded", None)]


def test_a_later_allure_folder_without_results_is_the_newest_run_and_an_earlier_one_is_not(put, find):
    put(allure("results-20261202-100000", 0, "pay", PAGE), "results-20261201-100000/rig.log")
    assert find(latest=True).each("screenshot") != [None]
    put("results-20261203-100000/rig.log")
    assert find(latest=True).each("screenshot") == [None]


def test_a_damaged_allure_result_that_left_no_picture_is_unread(put, find):
    put(allure("out", 0, "pay", PAGE), {"out/newest-result.json": ""})
    assert find(latest=True).unread == ["out/newest-result.json"]


def test_the_time_in_a_folders_name_orders_runs_that_record_none(put, find):
    for day in (2, 1):
        put(f"2026120{day}-100000/1.png", {f"2026120{day}-100000/run.json": {"cases": run_of("pay")["cases"]}})
    assert find(latest=True).each("screenshot") == ["20261202-100000/1.png"]


def test_an_execution_that_broke_before_it_met_its_device_is_still_the_newest(put, find):
    put(allure("out", 0, "pay", PAGE, labels=[{"name": "device", "value": "Pixel"}]), allure("out", 1, "pay", {}))
    assert find(latest=True).each("device", "screenshot") == [("Pixel", None)]


def test_each_device_keeps_its_own_last_execution(put, find):
    put(*(allure("out", day, "pay", PAGE, labels=[{"name": "device", "value": day * "b" or "a"}]) for day in (0, 1)))
    assert find(latest=True).each("device") == ["a", "b"]


@pytest.mark.parametrize(
    ("values", "kept"),
    [
        (("1000000001", "1000000002"), 2),
        (("1790000001000", "1790000002000"), 2),
        (("20261201100001", "20261201100002"), 2),
        (("0fd8fac9-7b5e-4dc1-9f8d-8312132aadc0", "0fd8fac9-7b5e-4dc1-9f8d-8312132aadc1"), 2),
        (("<Driver at 0x7f3a2c001f10>", "<Driver at 0x7f99d0021a50>"), 1),
    ],
)
def test_parameters_are_part_of_a_tests_identity(put, find, values, kept):
    put(*(allure("out", day, "pay", PAGE, parameters=[{"name": "id", "value": values[day]}]) for day in (0, 1)))
    assert len(find(latest=True).items) == kept


def test_a_long_number_in_a_logs_folder_is_no_time(put, find):
    put(airtest("out", 0, "order_1000000001", PAGE), airtest("out", 1, "order_1000000002", PAGE))
    assert len(find(latest=True).items) == 2


def test_two_shards_that_start_a_test_at_one_moment_are_no_copies(put, find):
    put(allure("one", 0, "pay", {"page": "white"}), allure("two", 0, "pay", {"page": "good"}))
    assert (len(find().items), find().left_out) == (2, {})


@pytest.mark.parametrize(
    ("older", "newer"),
    [
        ("2026-12-01", "2026-12-02"),
        ("2026-9-30", "2026-10-1"),
        ("smoke-20261201", "smoke-20261202"),
        ("2026-12-01", "2026-12-01_1030"),
        ("99", "100"),
        ("build-9", "build-10"),
        ("build-9-main", "build-10-main"),
        ("101-f1b2c3d", "102-9f8e7d6"),
        ("results-999", "results-1000"),
        ("v1.9.0", "v1.10.0"),
        ("101/ios/out", "102/ios/out"),
    ],
)
def test_dates_and_build_numbers_in_names_outrank_any_other_time(put, find, older, newer):
    put({f"{newer}/run.json": run_of("pay")}, {f"{older}/run.json": run_of("pay", day=2)})
    assert find(latest=True).each("screenshot") == [f"{newer}/1.png"]


@pytest.mark.parametrize(
    "folders",
    [
        ("android", "ios"),
        ("shard1", "shard2"),
        ("results-1", "results-2"),
        ("run-1-android", "run-2-ios"),
        ("1-login", "2-login"),
        ("iphone-14", "iphone-15"),
        ("a-20261201", "b-20261202"),
        ("shards/1", "shards/2"),
        ("ios-v17", "ios-v18"),
        ("30.11.2026", "01.12.2026"),
    ],
)
def test_other_sibling_folders_are_no_reruns(put, find, folders):
    put({f"{folder}/run.json": run_of("pay", day=day) for day, folder in enumerate(folders, 1)})
    assert find(latest=True).each("screenshot") == [f"{folder}/1.png" for folder in folders]


@pytest.mark.parametrize(("older", "newer"), [("101", "102"), ("101/ios", "102/ios"), ("101/android", "102/ios")])
def test_a_case_that_the_newest_build_lacks_is_unjudged_until_it_is_excluded(put, find, older, newer):
    put({f"{older}/run.json": run_of("gone"), f"{newer}/run.json": run_of("pay", day=2)}, f"{older}/1.png")
    found = find(latest=True)
    assert found.each("case", "screenshot") == [("gone", None), ("pay", f"{newer}/1.png")]
    assert "The newest run lacks these cases" in found.warnings
    assert find(latest=True, exclude=["gone"]).each("case") == ["pay"]


def test_a_newer_build_replaces_only_the_devices_that_it_used(put, find):
    for build, devices in (("101", ["Pixel", "iPhone"]), ("102", ["iPhone"])):
        shots = [{"file": f"{device}.png", "device": device} for device in devices]
        put({f"{build}/run.json": {"cases": [{"id": "pay", "turns": [{"shots": shots}]}]}})
    assert sorted(find(latest=True).each("screenshot")) == ["101/Pixel.png", "102/iPhone.png"]


@pytest.mark.parametrize(
    ("beside", "left", "unread"),
    [
        ("101", "102/capture.log", ["102"]),
        ("101", "102/1.png", ["102"]),
        ("101", "100/capture.log", []),
        ("101/ios", "102/capture.log", ["102"]),
        ("shard2", "shard1/capture.log", ["shard1"]),
        ("101", "logs/capture.log", []),
    ],
)
def test_a_newest_build_or_a_shard_with_no_results_is_unread(put, find, beside, left, unread):
    put({f"{beside}/run.json": run_of("pay")}, left)
    assert find(latest=True).unread == unread


def test_plain_screenshots_of_an_old_build_do_not_stand_in_for_a_dead_one(put, find):
    put("101/a.png", "102/capture.log")
    assert (find(latest=True).unread, find().unread) == (["102"], [])


def test_a_run_with_no_turns_beside_others_is_unread(put, find):
    put({"a/run.json": run_of("pay"), "b/run.json": run_of(day=2)}, "a/1.png")
    assert find().unread == ["b/run.json"]


@pytest.mark.parametrize("tool", [minium, allure, maestro])
@pytest.mark.parametrize(("include", "unseen"), [([], 1), (["page"], 1), (["menu"], 0)])
def test_a_test_that_broke_leaves_a_page_unseen_unless_other_cases_are_chosen(put, find, tool, include, unseen):
    put(tool("out", 0, "pay", {"setup": "a"}, broke=True), tool("out", 0, "menu", PAGE))
    assert find(include=include).each("screenshot").count(None) == unseen


@pytest.mark.parametrize(
    ("files", "unread"),
    [
        (["ios/a.png", "android/adb.log"], ["android"]),
        (["shard-1/a.png", "shard-2/rig.log"], ["shard-2"]),
        ([{"ios.zip": zipped({"a.png": "a"}), "android.zip": zipped({"adb.log": ""})}], ["android.zip"]),
        (["Pixel2-28-en-portrait/artifacts/a.png", "redfin-30-en-portrait/logcat"], ["redfin-30-en-portrait"]),
        (["iPhone 15 Pro/a.png", "Pixel 7/adb.log"], ["Pixel 7"]),
        (["shots-shard-a/a.png", "shots-shard-b/rig.log"], ["shots-shard-b"]),
        (["phone-login/a.png", "phone-api/rig.log"], []),
        (["ios/a.png", "logs/adb.log", "android-logs/adb.log"], []),
        (["shots/a.png", "android/build.gradle"], []),
    ],
)
def test_a_shard_or_a_device_that_gave_nothing_beside_one_that_gave_pictures_is_unread(put, find, files, unread):
    put(*files)
    assert find().unread == unread


@pytest.mark.parametrize(
    "files",
    [
        allure("out", 0, "menu", PAGE) | allure("out", 0, "pay", {}, status="unknown"),
        maestro("out", 0, "menu", PAGE) | {"out/2026-12-01_100000/pay/manifest.json": {}},
        {"test-results/menu/end.png": "a", "test-results/pay/error-context.md": ""},
        maestro("out", 0, "menu", PAGE)
        | {"out/2026-12-01_100000/pay/commands.json": [{"command": {}, "metadata": {"status": "RUNNING"}}]},
        minium("out", 0, "menu", PAGE)
        | {"out/meta.json": {"task_datas": [{"case_datas": [{"relative": "20261201100000\\pay\\20261201100001"}]}]}},
    ],
)
def test_a_test_that_began_and_never_ended_is_unjudged(put, find, files):
    put(files)
    assert [case for case, file in find().each("case", "screenshot") if not file] == ["pay"]


@pytest.mark.parametrize("folders", [["shard2/"], ["./", "shard1/", "shard2/", "__MACOSX/"]])
def test_an_empty_shard_in_an_archive_is_unread(put, find, folders):
    put({"farm.zip": zipped({"shard1/a.png": "a"} | dict.fromkeys(folders, ""))})
    assert find().unread == ["farm.zip/shard2"]


def test_a_sheet_with_no_turns_beside_others_is_unread(put, find):
    put({"a/turns.csv": "query,reply,screenshot\nq,r,1.png\n", "b/turns.csv": "query,reply,screenshot\n"})
    assert find().unread == ["b/turns.csv"]
