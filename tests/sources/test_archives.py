"""Zips, and whatever else may hold screenshots."""

import base64
import gzip
import io
import json
import subprocess
import tempfile
import zipfile

import pytest
from PIL import Image

from fluency.errors import UsageError
from fluency.sources.frames import frame_at
from fluency.sources.unpack import Room
from fluency.values.frames import UnfitError
from tests.sources.rigs import TOOLS, tarred, zipped


@pytest.mark.parametrize("tool", TOOLS)
@pytest.mark.parametrize("top", ["", "farm/"])
@pytest.mark.parametrize(("archive", "packed"), [("farm.zip", zipped), ("farm.tar.gz", tarred)])
def test_an_archive_gives_the_ids_of_its_folder(put, find, tmp_path, tool, top, archive, packed):
    files = tool("out", 0, "pay", {"page": "a"}) | {"shots/首页.png": "b", "shots/首页.jpg": "c"}
    put({f"plain/{name}": content for name, content in files.items()})
    put({archive: packed({top + name: content for name, content in files.items()} | {"__MACOSX/x.png": ""})})
    found = find(archive)
    assert found.each("id") == find("plain").each("id")
    assert found.run.root == tmp_path
    assert f"{archive}/{top}shots/首页.png" in found.each("screenshot")


def test_any_member_is_reopened_by_its_name_and_a_recording_gets_a_real_file(put, find, tmp_path):
    put({"runs/farm.zip": zipped({"phones/a.zip": zipped({"1.png": "picture", "2.mp4": "video"})})})
    assert find("runs").each("case", "screenshot") == [
        ("farm/phones/a/1", "farm.zip/phones/a.zip/1.png"),
        ("farm/phones/a/2", "farm.zip/phones/a.zip/2.mp4"),
    ]
    assert frame_at(tmp_path / "runs", "farm.zip/phones/a.zip/1.png").read() == b"picture"
    assert frame_at(tmp_path / "runs", "farm.zip/phones/a.zip/2.mp4").path.read_bytes() == b"video"
    with pytest.raises(UnfitError, match="missing-file"):
        frame_at(tmp_path / "runs", "farm.zip/phones/a.zip/3.mp4").read()


def test_a_zip_that_was_replaced_is_read_afresh_and_a_folder_may_be_named_like_one(put, tmp_path):
    for content in (b"first", b"the second"):
        put({"old.zip/farm.zip": zipped({"1.png": content})})
        assert frame_at(tmp_path, "old.zip/farm.zip/1.png").read() == content


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
@pytest.mark.parametrize("name", ["截图/订单页", "图1", "页1"])
def test_names_are_read_as_chinese_windows_and_macos_write_them(put, find, encoding, name):
    stored = name.encode(encoding)
    put({"a.zip": zipped({"x" * len(stored) + ".png": "a"}).replace(b"x" * len(stored) + b".png", stored + b".png")})
    assert find("a.zip").each("case") == [name]


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_a_member_with_an_odd_name_is_judged_and_never_written_under_it(find, tmp_path):
    (tmp_path / "in").mkdir()
    with zipfile.ZipFile(tmp_path / "in/a.zip", "w") as archive:
        for name in ("../up.mp4", "/top.png", "C:\\shots\\win.png", "twice.png", "twice.png"):
            archive.writestr(name, "a")
    found = find("in/a.zip")
    assert found.each("case") == ["shots/win", "top", "twice", "twice~5", "up"]
    assert found.run.cases[-1].turns[0].shots[0].frame.path.is_relative_to(tempfile.gettempdir())
    assert [path.name for path in tmp_path.rglob("*")] == ["in", "a.zip"]


def locked():
    data = bytearray(zipped({"1.png": "a"}))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    return bytes(data)


def nested(levels):
    return zipped({"in.zip": nested(levels - 1)} if levels > 1 else {"1.png": "a"})


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (zipped({"1.png": "a"})[:40], "damaged-archive"),
        (b"", "damaged-archive"),
        (locked(), "locked-archive"),
        (nested(4), "archive-too-large"),
    ],
    ids=["cut short", "empty", "locked", "too deep"],
)
def test_a_zip_that_cannot_be_read_is_an_excluded_item_and_unread(put, find, content, cause):
    put({"farm.zip": content})
    assert find().each("status", "cause") == find("farm.zip").each("status", "cause") == [("excluded", cause)]
    assert len(find().unread) == 1


def test_a_zip_past_the_limit_on_size_is_refused_by_its_index_alone(put, find):
    data = bytearray(zipped({"1.png": "a", "2.png": "b"}))
    for entry in (data.index(b"PK\x01\x02"), data.rindex(b"PK\x01\x02")):
        data[entry + 24 : entry + 28] = (3 * 2**30).to_bytes(4, "little")
    put({"farm.zip": bytes(data)})
    assert find().each("cause") == ["archive-too-large"]


def test_inner_zips_share_the_limit_on_files(put, find, monkeypatch):
    monkeypatch.setattr("fluency.sources.walking.Room", lambda: Room(files=100))
    inner = zipped({f"{number}.log": "" for number in range(50)})
    put({"farm.zip": zipped(dict.fromkeys(("a.zip", "b.zip"), inner))})
    assert find().each("case", "cause") == [("farm.zip/b.zip", "archive-too-large")]


@pytest.mark.parametrize("kept", [0, 300, 1024, 1100, 1540, 2048])
def test_a_tar_that_is_cut_off_anywhere_is_unread(put, find, kept):
    put({"farm.tar": tarred({"1.png": "first", "2.png": "second"}, "w")[:kept]})
    assert find().unread == ["farm.tar"]


def test_a_decomposed_name_garbles_no_other_and_a_run_finds_it_as_it_was_typed(put, find):
    stored = "cafe\u0301-订单".encode()
    run = {"cases": [{"id": "a", "turns": [{"shots": [{"file": "caf\u00e9-订单.png"}]}]}]}
    put({"a.zip": zipped({"run.json": run, "x" * len(stored) + ".png": "a"}).replace(b"x" * len(stored), stored)})
    assert find("a.zip").each("screenshot") == ["a.zip/cafe\u0301-订单.png"]


def test_a_picture_in_a_zip_may_be_named_by_its_path(put, find):
    put({"farm.zip": zipped({"shots/a.png": "a", "shots/b.png": "b"})})
    assert find("farm.zip/shots/a.png").each("case", "screenshot") == [("a", "farm.zip/shots/a.png")]


def test_a_damaged_member_makes_its_zip_unread_and_the_others_are_judged(put, find, screens):
    good = (screens / "ok/orders.png").read_bytes()
    put({"a.zip": zipped({"1.png": b"spoil me", "2.png": good}, zipfile.ZIP_STORED).replace(b"spoil me", b"spoilt!!")})
    assert find().each("cause") == [None, "damaged-archive"]


def test_an_error_in_a_zipped_run_names_its_place_in_the_zip(put, find):
    put({"farm.zip": zipped({"run.json": '{"cases": ['})})
    with pytest.raises(UsageError, match=r"farm\.zip.run\.json, line 1"):
        find("farm.zip")


def test_a_playwright_trace_is_left_out_and_counted(put, find):
    put("a.png", {"t/1.zip": zipped({"trace.trace": "", "resources/page@1-2.jpeg": "a frame"})})
    assert (find().each("case"), find().left_out) == (["a"], {"trace": 1})
    assert "is a Playwright trace" in find("t/1.zip").warnings


@pytest.mark.parametrize(("beside", "inside"), [("", ""), ("shots/", ""), ("shots/", "shots/"), ("", "export/")])
def test_a_zip_that_only_repeats_its_neighbours_is_left_out_and_any_other_is_read(put, find, beside, inside):
    put(
        {
            f"{beside}1.png": "a",
            f"{beside}2.png": "b",
            "all.zip": zipped({f"{inside}1.png": "a", f"{inside}2.png": "b"}),
        }
    )
    assert (len(find().items), find().left_out) == (2, {"copy": 2})
    assert len(find("all.zip").items) == 2
    put({f"{beside}2.png": "c"})
    assert (len(find().items), find().left_out) == (4, {})


def in_base64(width, height, kind):
    stored = io.BytesIO()
    Image.new("RGB", (width, height), "white").save(stored, kind)
    return base64.b64encode(stored.getvalue()).decode()


@pytest.mark.parametrize(
    ("name", "content", "advice"),
    [
        ("farm.7z", "", "Unpack it"),
        ("farm.zip.part", zipped({"a.png": ""}), "true extension"),
        ("clip.avi", "", "Convert it to .mp4"),
        ("screencap", base64.b64decode(in_base64(390, 844, "PNG")), "Add .png or .jpg"),
        ("shot.png.tmp", base64.b64decode(in_base64(390, 844, "JPEG")), "Add .png or .jpg"),
        ("android", zipped({"a.png": ""}), "true extension"),
        ("clip", b"\0\0\0\x18ftypmp42", "true extension"),
        ("run (1).json", json.dumps({"cases": [{"id": "a", "turns": [{"shots": []}]}]}), "named run.json"),
        ("报告.docx", zipped({"word/media/image1.png": ""}), "save them as files"),
        ("turns.xlsx", zipped({"xl/media/image1.png": ""}), "cannot be read as a workbook"),
        ("index.html", f'd("data/attachments/a.png","{in_base64(390, 844, "PNG")}")', "--single-file"),
        ("cucumber.json", json.dumps([{"data": in_base64(390, 844, "JPEG")}]), "base64"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_whatever_may_hold_screenshots_and_is_not_read_is_named_with_what_to_do(put, find, name, content, advice):
    put("a.png", {f"in/{name}": content})
    found = find()
    assert f"in/{name}" in found.warnings
    assert advice in found.warnings
    assert found.left_out == {"not-read": 1}
    assert found.unread == [f"in/{name}"]
    assert find(exclude=[name]).unread == []


def test_a_picture_without_an_extension_is_judged_when_it_is_named(cli, screens, tmp_path):
    (tmp_path / "screencap").write_bytes((screens / "blank/white.png").read_bytes())
    report = json.loads(cli("check", ".", "screencap", "--format", "json").stdout)
    assert ([item["verdict"] for item in report["items"]], report["warnings"]) == (["blank"], [])


def test_a_pages_icons_and_our_own_report_are_no_cause_for_a_warning(put, find):
    put({"index.html": f'<img src="data:image/png;base64,{in_base64(32, 32, "PNG")}">'}, "notes.txt")
    put(
        {"out/report.html": in_base64(390, 844, "JPEG"), "out/report.json": {"tool_version": "0.2.0"}},
        "out/summary.md",
        "out/report-assets/a.jpg",
    )
    assert (find().items, find().warnings, find().left_out) == ([], "", {"report-asset": 1})


def test_the_command_reports_a_zips_failing_picture(cli, put, screens, tmp_path):
    put({"farm.zip": zipped({"white.png": (screens / "blank/white.png").read_bytes()})})
    assert cli("check", "farm.zip", "--quick", "--out", "out").returncode == 1
    report = json.loads((tmp_path / "out/report.json").read_bytes())
    frame = frame_at(tmp_path / "out" / report["root"], report["items"][0]["screenshot"])
    assert frame.read() == (screens / "blank/white.png").read_bytes()


@pytest.mark.parametrize(("sample", "code"), [("ok/orders.png", 0), ("blank/white.png", 1), (None, 3)])
def test_the_command_judges_one_picture_from_standard_input(command, screens, tmp_path, sample, code):
    piped = (screens / sample).read_bytes() if sample else b""
    arguments = [command, "check", "-", "--quick", "--format", "json"]
    done = subprocess.run(arguments, input=piped, cwd=tmp_path, capture_output=True, check=False)
    assert (done.returncode, [item["case"] for item in json.loads(done.stdout)["items"]]) == (code, ["stdin"])


@pytest.mark.parametrize("forms", [("PNG", "PNG"), ("JPEG", "JPEG"), ("PNG", "JPEG"), ("JPEG", "PNG")])
def test_a_good_picture_does_not_pass_for_those_behind_it_on_standard_input(command, screens, tmp_path, forms):
    piped = io.BytesIO()
    for sample, form in zip(("ok/menu.png", "blank/white.png"), forms, strict=True):
        Image.open(screens / sample).convert("RGB").save(piped, form)
    arguments = [command, "check", "-", "--quick", "--format", "json"]
    done = subprocess.run(arguments, input=piped.getvalue(), cwd=tmp_path, capture_output=True, check=False)
    assert (done.returncode, [item["cause"] for item in json.loads(done.stdout)["items"]]) == (3, ["several-pictures"])


def test_a_zip_that_cannot_be_read_leaves_the_run_incomplete_however_many_pictures_pass(cli, put, screens):
    good = (screens / "ok/menu.png").read_bytes()
    put({f"{number}.png": good for number in range(12)}, {"android.zip": zipped({"a.png": good})[:-100]})
    done = cli("check", ".", "--quick")
    assert (done.returncode, "android.zip" in done.stdout) == (3, True)
    assert cli("check", ".", "--quick", "--exclude", "android.zip").returncode == 0


def test_names_in_any_other_encoding_do_not_keep_a_zip_shut(put, find):
    put({"a.zip": zipped({"cafX.png": "a"}).replace(b"cafX", "café".encode("cp437"))})
    assert find("a.zip").each("case") == ["café"]


def test_an_empty_archive_is_unread_and_one_of_logs_is_nothing(put, find):
    put("a.png", {"android.zip": zipped({}), "logs.tgz": tarred({"x/rig.log": "done"})})
    assert find().unread == ["android.zip"]


def test_a_tar_that_is_named_by_its_compression_alone_is_unread_and_a_packed_log_is_nothing(put, find):
    put("a.png", {"android.gz": tarred({"b.png": "b"}), "logcat.gz": gzip.compress(b"started")})
    assert find().unread == ["android.gz"]
