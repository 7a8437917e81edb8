import json
import shutil
from pathlib import Path

import pytest

from fluency.errors import UsageError
from fluency.sources.judgements import key_of, load_judgements, record_judgement
from fluency.values.items import CheckItem
from fluency.values.run import Judgement

SAID = {"metric": "delivery", "status": "pending", "query": "续借", "reply": "已续借"}
TEXT = CheckItem(id="text:renew:1", indicator="text", **SAID)
PAGE = CheckItem(id="page:renew:1", indicator="page", sha256="ab", **SAID)


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(Path(__file__).parent / "judgements-1", tmp_path / "run") / "judgements.json"


def change(path, **fields):
    path.write_text(json.dumps(json.loads(path.read_bytes()) | fields), encoding="utf-8")


def test_version_1_opens_whole_and_still_matches_its_items(stored):
    assert load_judgements(stored.parent) == {
        key_of(TEXT): Judgement(True),
        key_of(PAGE): Judgement(False, "打开的是首页", "reviewer-1"),
    }


def test_a_new_answer_keeps_unknown_fields_and_other_reviewers_answers(stored):
    change(stored, later="kept")
    record_judgement(stored.parent, PAGE, valid=True, reason=None, reviewer="reviewer-2")
    data = json.loads(stored.read_bytes())
    assert (data["later"], len(data["judgements"])) == ("kept", 3)
    assert load_judgements(stored.parent)[key_of(PAGE)].valid


@pytest.mark.parametrize(
    ("fields", "message"), [({"schema_version": 2}, "newer fluency"), ({"judgements": [{}]}, "must be a string")]
)
def test_a_newer_or_damaged_file_is_refused_and_not_overwritten(stored, fields, message):
    change(stored, **fields)
    before = stored.read_bytes()
    with pytest.raises(UsageError, match=message):
        record_judgement(stored.parent, TEXT, valid=True, reason=None, reviewer=None)
    assert stored.read_bytes() == before
