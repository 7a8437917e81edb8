"""Faulty wordings of each rule, their corrected twins, and innocent sentences that look like faults.

`wordings/` has a file for each rule. `bad`, `good` and `text` are each a SKILL.md, or a mapping that may also replace
the description, parameters or output of the first of `apis`. `warns` marks a fault that is only a warning.
"""

from pathlib import Path

import pytest
import yaml

FILES = [file for file in sorted((Path(__file__).parent / "wordings").glob("*.yaml")) if file.stem != "apis"]
RULES = {file.stem: yaml.load(file.read_bytes(), yaml.CSafeLoader) for file in FILES}


def entries(part):
    for name, wordings in RULES.items():
        for number, entry in enumerate(wordings[part], 1):
            yield pytest.param(entry | {"rule": wordings["rule"]}, id=f"{name}-{number}")


PAIRS = list(entries("faulty"))


@pytest.fixture
def findings(write_skill, lint):
    def of(entry, side):
        wording = entry[side] if isinstance(entry[side], dict) else {"skill": entry[side]}
        return lint(write_skill(apis=entry["apis"], **wording))

    return of


@pytest.mark.parametrize("entry", PAIRS)
def test_a_faulty_wording_is_found_with_its_words_on_their_line(findings, entry, tmp_path):
    severity = "warning" if entry.get("warns") else "error"
    found = [each for each in findings(entry, "bad") if (each.rule, each.severity) == (entry["rule"], severity)]
    assert found, entry["bad"]
    for finding in found:
        line = (tmp_path / "parcels" / finding.file).read_text(encoding="utf-8").split("\n")[finding.line - 1]
        assert finding.quote.split("\n")[0] in line or finding.quote in line.replace('\\"', '"')
        assert finding.fix


@pytest.mark.parametrize("entry", PAIRS)
def test_its_corrected_twin_is_clean(findings, entry):
    assert findings(entry, "good") == [], entry["good"]


@pytest.mark.parametrize("entry", list(entries("innocent")))
def test_an_innocent_sentence_is_no_error(findings, entry):
    assert [each for each in findings(entry, "text") if each.severity == "error"] == [], entry["text"]
