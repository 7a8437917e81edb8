"""What Maestro leaves on disk."""

from tests.sources import rigs
from tests.sources.tool_output import maestro


def test_maestro_pictures_get_their_flow_command_and_device(put, find):
    put(maestro("2026-03-13_123809", 1773385700000), maestro("2026-03-14_144939", 1773470000000))
    put("screenshots/order/01_menu.png")
    latest = find(latest=True)
    assert latest.each("step") == ["tapOnElement", "order/01_menu", "assertCondition", None]
    assert set(latest.each("case", "device")) == {("order (v2)", "emulator-5554")}
    assert latest.left_out == {"older-run": 3}
    assert set(find("2026-03-13_123809").each("id")) == set(latest.each("id"))


def test_damaged_maestro_commands_are_unread(put, find):
    put(maestro("run", 1773385700000), {"run/commands-(order (v2).yaml).json": "[ {"})
    assert find().unread == ["run/commands-(order (v2).yaml).json"]


def test_maestros_bundle_names_its_flow_and_each_picture(put, find):
    files = rigs.maestro("tests", 0, "order-shard-2", {"sku/menu": "a", "lost": None}, broke=True)
    folder, commands = next(iter(files)).removesuffix("/commands.json"), next(iter(files.values()))
    commands[-1]["metadata"] |= {"sequenceNumber": 3, "artifacts": [{"path": "screenshots/step-003-tapOn.png"}]}
    put(files, f"{folder}/screenshots/step-003-tapOn.png", f"{folder}/screenshots/final.png")
    found = find()
    assert found.each("case", "step") == [
        ("order", step) for step in ("sku/menu", "lost", "tapOnElement", "final", None)
    ]
    assert found.items[1].cause == "missing-file"
    assert find(folder).each("id") == found.each("id")


def test_a_picture_that_maestro_cropped_is_no_page_in_either_layout(put, find):
    new, old = rigs.maestro(".maestro/tests", 0, "order", {"button": "a"}), maestro("old", 1773385700000)
    for commands in (next(iter(new.values())), next(iter(old.values()))):
        for each in commands:
            each["command"].get("takeScreenshotCommand", {})["cropOn"] = {"idRegex": "pay"}
    put(new, old, "order/01_menu.png")
    assert find().left_out == {"crop": 2}
