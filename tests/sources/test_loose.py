"""Plain files and folders."""

import os

import pytest

from fluency.errors import UsageError

links = pytest.mark.skipif(os.name == "nt", reason="making a link needs a privilege on Windows")


def test_a_files_case_is_its_path_without_the_extension_and_only_housekeeping_is_skipped(put, find):
    put("a.png", "订单/v1.2 页 .PNG", "notes.txt", ".cache/b.png", "._a.png", ".git/x.png", ".c.png", ".out/d.png")
    assert find().each("case") == [".c", ".out/d", "a", "订单/v1.2 页 "]


def test_overlapping_paths_count_a_file_once(put, find):
    put("x/a.png", "x/y/b.png", "z/c.png")
    assert find("x", "x/y", "x/y/b.png", "x/y/..", "z/c.png").each("case") == ["x/a", "x/y/b", "z/c"]


def test_a_namesake_gets_an_id_of_its_own_and_moves_no_other(put, find):
    put("a.png")
    (alone,) = find().each("id")
    put("a.jpg")
    assert find().each("case", "screenshot") == [("a", "a.png"), ("a", "a.jpg")]
    assert find().each("id")[0] == alone


def test_a_named_file_is_judged_whatever_it_is_called(put, find):
    put("shot.dat", ".hidden.png", "screen", "1626946720174_small.jpg")
    assert len(find("shot.dat", ".hidden.png", "screen", "1626946720174_small.jpg").items) == 4


@links
def test_links_are_followed_but_never_in_a_loop(put, find, tmp_path):
    put("top/real/a.png", "elsewhere/b.png", "beside.png")
    for name, target in {"a-link": "real", "out": "../elsewhere", "up": "..", "self": "self", "gone.png": "no"}.items():
        (tmp_path / "top" / name).symlink_to(target)
    (tmp_path / "elsewhere" / "back").symlink_to("../top")
    found = find("top")
    assert found.each("case") == ["gone", "out/b", "real/a"]
    assert found.items[0].status == "excluded"


def test_an_unreadable_folder_is_unread(put, find, monkeypatch):
    put("a.png", "locked/b.png")
    scandir = os.scandir

    def refuse(path):
        # Permissions do not stop root, which CI often is.
        if path.name == "locked":
            raise PermissionError(13, "Permission denied")
        return scandir(path)

    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", refuse)
        found = find()
    assert ("Permission denied" in found.warnings, found.unread) == (True, ["locked"])


def test_a_missing_path_is_named(find):
    with pytest.raises(UsageError, match="nowhere does not exist"):
        find("nowhere")


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="Windows has no such pipes")
def test_a_pipe_is_never_opened_whatever_it_is_called(put, find, tmp_path):
    put("a.png", {"r/1-result.json": {"name": "t", "attachments": [{"source": "x-attachment.attach"}]}})
    names = "run.json log.txt result.json commands.json 1-result.json a.zip a.html a.xlsx a.csv r/x-attachment.attach"
    for name in (*names.split(), "b.png"):
        os.mkfifo(tmp_path / name)
    assert find().each("case") == ["a", "b"]
    assert find("run.json", "a.csv", "a.zip").unread == ["a.csv", "a.zip", "run.json"]


@pytest.mark.parametrize(
    ("name", "warned"),
    [
        ("Screenshot_2026-12-22-10-15-30-123_com.tencent.mm.jpg", True),
        ("Screenshot 2026-12-22 at 10.15.30.png", True),
        ("截屏2026-12-22 下午3.15.30.png", True),
        ("mmexport1790000000000.jpg", True),
        ("order-1000000001.png", False),
        ("13800138000.png", False),
    ],
)
def test_files_named_by_the_time_are_said_not_to_match_a_baseline(put, find, name, warned):
    put(name)
    assert ("cannot match a baseline" in find().warnings) == warned


def test_an_empty_folder_among_the_paths_and_a_link_to_nowhere_are_unread(put, find, tmp_path):
    put("android/a.png")
    (tmp_path / "iphone/empty").mkdir(parents=True)
    (tmp_path / "android/tablet").symlink_to(tmp_path / "gone")
    assert find("android", "iphone").unread == ["android/tablet", "iphone"]


def test_logs_that_a_shells_star_brings_along_are_no_screenshots(put, find):
    put("a.png", "adb.log", "README.md", "junit.xml")
    found = find("a.png", "adb.log", "README.md", "junit.xml")
    assert (found.each("case"), found.unread) == (["a"], [])
