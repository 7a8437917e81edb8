import json
from dataclasses import dataclass

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fluency.errors import UsageError
from fluency.userfiles.json_file import json_document, read_json, repeated_keys
from fluency.userfiles.toml_file import read_toml
from fluency.userfiles.validating import validate
from fluency.userfiles.yaml_file import read_yaml


@dataclass
class Row:
    count: int


@dataclass
class Sheet:
    rows: list[Row]


FORMATS = {
    read_json: '{"rows": [\n{"count": 1},\n\n{"count": "x"}]}',
    read_yaml: "rows:\n- count: 1\n\n- count: x\n",
    read_toml: '[[rows]]\ncount = 1\n[[rows]]\ncount = "x"\n',
}
VERSIONS = {read_json: '{"schema_version": 2}', read_yaml: "schema_version: 2", read_toml: "schema_version = 2"}


@pytest.mark.parametrize("read", FORMATS)
def test_every_format_names_the_file_line_and_field_alike_in_both_languages(read, tmp_path):
    (path := tmp_path / "file").write_text(FORMATS[read])
    with pytest.raises(UsageError) as refused:
        validate(read(path), Sheet)
    assert refused.value.text("en") == f"{path}, line 4: rows[2].count must be a whole number."
    assert refused.value.text("zh") == f"{path} 第 4 行：rows[2].count 须为整数。"


@pytest.mark.parametrize("read", VERSIONS)
def test_a_newer_version_is_refused_before_any_field(read, tmp_path):
    (path := tmp_path / "file").write_text(VERSIONS[read])
    with pytest.raises(UsageError, match="Upgrade fluency"):
        validate(read(path), Sheet, version=1)


values = st.recursive(
    st.none() | st.text(), lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=8
)


@given(values, st.text())
def test_a_repeated_key_is_found_once_and_nothing_else_is(value, key):
    pair = f"{json.dumps(key)}: {json.dumps(value)}"
    assert repeated_keys(json_document(None, f"[{{{pair}}}]")) == []
    assert repeated_keys(json_document(None, f"[{{{pair}, {pair}}}]")) == [(0, key)]


def test_yaml_data_has_numbers_and_booleans_and_everything_else_stays_as_typed(tmp_path):
    (path := tmp_path / "file").write_text("id: 1.10\njson: {1: [28.50, true, '3', 007, no, null]}\n")
    assert read_yaml(path, data_keys=["json"]).data == {
        "id": "1.10",
        "json": {"1": [28.5, True, "3", "007", "no", None]},
    }


def test_yaml_aliases_that_expand_without_end_are_refused(tmp_path):
    (path := tmp_path / "file").write_text("a: &a [*a]")
    with pytest.raises(UsageError):
        read_yaml(path)


def test_chinese_punctuation_in_quotes_is_text_and_after_a_key_is_named(tmp_path):
    (path := tmp_path / "file").write_text('问题: 好\nreply: "好的,ok：是"\n', encoding="utf-8")
    assert read_yaml(path).data["reply"] == "好的,ok：是"
    path.write_text('query: "好"\nreply：是\n', encoding="utf-8")
    with pytest.raises(UsageError, match="line 2: type the plain ASCII"):
        read_yaml(path)
