import json
import shutil
from pathlib import Path

import pytest

from fluency.answers.judgements import Opinions, judgement_from
from fluency.errors import UsageError
from fluency.sources.judgements import Entry, load_judgements, record_judgements
from fluency.values.items import CheckItem
from fluency.values.judgements import key_of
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
    opinions = Opinions((), load_judgements(stored.parent))
    assert [judgement_from(opinions.on(item), is_wrong_page=False) for item in (TEXT, PAGE)] == [
        Judgement(True),
        Judgement(False, "打开的是首页", "reviewer-1"),
    ]


def test_a_new_answer_keeps_unknown_fields_and_other_reviewers_answers(stored):
    change(stored, later="kept")
    before, new = load_judgements(stored.parent), Entry(*key_of(PAGE), valid=True, by="reviewer-2")
    record_judgements(stored.parent, [new])
    assert json.loads(stored.read_bytes())["later"] == "kept"
    assert load_judgements(stored.parent) == [*before, new]


@pytest.mark.parametrize(
    ("fields", "message"), [({"schema_version": 2}, "Upgrade fluency"), ({"judgements": [{}]}, "item is required")]
)
def test_a_newer_or_damaged_file_is_refused_and_not_overwritten(stored, fields, message):
    change(stored, **fields)
    before = stored.read_bytes()
    with pytest.raises(UsageError, match=message):
        record_judgements(stored.parent, [Entry(*key_of(TEXT), valid=True)])
    assert stored.read_bytes() == before
