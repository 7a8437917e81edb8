import pytest

import fluency
from fluency import UsageError
from fluency.settings import load_settings

CLEAN = "[gate.min_score]\ninteraction = 95\n"


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "fluency.toml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_settings(path)

    return read


@pytest.mark.parametrize("text", [CLEAN, "\ufeff" + CLEAN, CLEAN.replace("\n", "\r\n"), "# 阈值\n\n" + CLEAN.rstrip()])
def test_a_file_as_editors_save_it_reads_the_same(read, text):
    assert read(text).gate.min_score.interaction == 95


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            CLEAN.replace("interaction", "interacton"),
            "line 2: gate.min_score.interacton is no known setting; the nearest is gate.min_score.interaction",
        ),
        (CLEAN.replace("min_score", "min-score"), "the nearest is gate.min_score"),
        ("[colours]\n", "colours is no known setting"),
        (CLEAN.replace("95", "120"), "line 2: gate.min_score.interaction .*must be"),
        (CLEAN.replace("95", "nan"), "line 2: gate.min_score.interaction .*must be"),
        (CLEAN.replace("95", "true"), "line 2: gate.min_score.interaction .*must be"),
        (CLEAN.replace("95", '"high"'), "line 2: gate.min_score.interaction .*must be"),
        ("a." * 20_000 + "a = 1", "over 32 dotted parts"),
        ("[" + '"a" . ' * 5000 + "a]", "over 32 dotted parts"),
        (CLEAN.replace("=", "＝"), "That line has '＝'"),
        (CLEAN.replace("95", ""), "line 2"),
        (("# 阈值\n" + CLEAN).encode("gbk"), "Save it as UTF-8"),
        (CLEAN.encode("utf-16"), "Save it as UTF-8"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_is_named(read, content, message):
    with pytest.raises(UsageError, match=message):
        read(content)


def test_a_named_file_must_exist(tmp_path):
    with pytest.raises(UsageError, match="does not exist"):
        load_settings(tmp_path / "other.toml")


def test_settings_are_found_upwards_and_the_report_names_them(screens, tmp_path, monkeypatch):
    (tmp_path / "fluency.toml").write_text(CLEAN)
    (tmp_path / "e2e").mkdir()
    monkeypatch.chdir(tmp_path / "e2e")
    report = fluency.check(screens / "ok" / "menu.png", quick=True)
    assert (report.gate.min_score["interaction"], report.settings_file) == (95, "../fluency.toml")


def test_the_sets_are_found_from_a_settings_file_in_a_sub_folder(tmp_path):
    for folder in ("ci", "fluency-sets"):
        (tmp_path / folder).mkdir()
    (tmp_path / "ci" / "fluency.toml").write_text('[review]\nsets = "fluency-sets"\n')
    assert load_settings(tmp_path / "ci" / "fluency.toml").review.sets == str(tmp_path / "fluency-sets")
