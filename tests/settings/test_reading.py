import pytest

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
            "gate.min_score.interacton. Did you mean gate.min_score.interaction",
        ),
        (CLEAN.replace("min_score", "min-score"), "Did you mean gate.min_score"),
        ("[colours]\n", "there is no setting colours"),
        (CLEAN.replace("95", "120"), "gate.min_score.interaction is wrong"),
        (CLEAN.replace("95", "nan"), "gate.min_score.interaction is wrong"),
        (CLEAN.replace("95", "true"), "gate.min_score.interaction is wrong"),
        (CLEAN.replace("95", '"high"'), "gate.min_score.interaction is wrong"),
        (CLEAN.replace("=", "＝"), "That line has '＝'"),
        (CLEAN.replace("95", ""), "line 2"),
        (("# 阈值\n" + CLEAN).encode("gbk"), "Save it as UTF-8"),
        (CLEAN.encode("utf-16"), "Save it as UTF-8"),
    ],
)
def test_a_mistake_is_named(read, content, message):
    with pytest.raises(UsageError, match=message):
        read(content)


def test_a_named_file_must_exist(tmp_path):
    with pytest.raises(UsageError, match="does not exist"):
        load_settings(tmp_path / "other.toml")
