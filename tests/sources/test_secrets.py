"""No layout lets a credential into a run."""

import pytest

from tests.sources import rigs

SECRET = "s3cr3t0123456789abcdef"
ADDRESS = f"https://shop.example.com/pages/a?id=7&token={SECRET}"
TURN = {"query": ADDRESS, "reply": ADDRESS, "card": {"title": ADDRESS}, "expect": {"text": ADDRESS}}


@pytest.mark.parametrize(
    "files",
    [
        {"run.json": {"cases": [{"id": "pay", "turns": [TURN | {"shots": [{"file": ADDRESS, "step": ADDRESS}]}]}]}},
        {"turns.csv": f"query,reply,screenshot,page\n{ADDRESS},{ADDRESS},a.png,{ADDRESS}\n"},
        {"turns.csv": f"query,reply,screenshot\nq,r,{ADDRESS}\n"},
        rigs.allure("out", 0, "pay", {"page": "a"}, name=ADDRESS, parameters=[{"name": "password", "value": SECRET}]),
        rigs.allure("out", 0, "pay", {}, broke=True, statusMessage=ADDRESS),
    ],
)
def test_a_credential_in_any_field_is_redacted(put, find, files):
    put(files)
    found = find()
    assert "REDACTED" in repr(found.run)
    assert SECRET not in repr((found.run, found.items))
