import json
import shutil

import pytest


@pytest.fixture
def labelled(tmp_path, screens):
    """Two sets, with one wrong label among three."""
    for source, target in [
        ("ok/menu", "golden/ok/a"),
        ("blocked/dialog", "golden/Blocked/b"),
        ("blank/white", "edge/ok/c"),
    ]:
        (tmp_path / target).parent.mkdir(parents=True)
        shutil.copy(screens / f"{source}.png", tmp_path / f"{target}.png")
    return tmp_path


def test_it_prints_the_table_the_rates_and_the_wrong_files(cli, labelled):
    done = cli("eval", labelled)
    words = " ".join(done.stdout.split())
    assert done.returncode == 0
    assert "edge/ok/c.png: labelled ok, judged blank" in words
    assert "ok 1 0 1 0 blocked 0 1 0 0" in words
    assert "False alarms on ok 1/2 50.0% 95% interval 9.5% to 90.5%" in words


def test_it_gates_on_the_number_of_mistakes(cli, labelled):
    assert cli("eval", labelled, "--max-mistakes", 1).returncode == 0
    assert cli("eval", labelled, "--max-mistakes", 0).returncode == 1


def test_a_picture_that_was_not_judged_passes_no_gate(cli, labelled):
    (labelled / "golden" / "ok" / "cut.png").touch()
    done = cli("eval", labelled / "golden", "--max-mistakes", 0, "--format", "json")
    result = json.loads(done.stdout)
    assert (done.returncode, result["total"], result["excluded"][0]["cause"]) == (3, 2, "empty-file")


def test_a_folder_without_labels_is_refused(cli, labelled):
    done = cli("eval", labelled / "golden" / "ok")
    assert done.returncode == 2
    assert "ok/, blocked/, blank/ or black/" in done.stderr
