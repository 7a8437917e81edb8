import json
import shutil
from dataclasses import asdict

import fluency


def scored(tmp_path, screens, repo, second, **options):
    """Score one turn of each of the sample's two skills. `second` is the second turn's picture."""
    turns = {"searchBooks": ("ok/menu.png", {"result": {}}), "findSeats": (second, {"error": "no seats"})}
    cases = []
    for api, (picture, outcome) in turns.items():
        shutil.copy(screens / picture, tmp_path / f"{api}.png")
        turn = {"calls": [{"api": api, **outcome}], "shots": [{"file": f"{api}.png"}], "query": "q", "reply": "r"}
        cases.append({"id": api, "tags": ["all", api], "turns": [{**turn, "text_valid": True, "page_valid": True}]})
    (tmp_path / "run.json").write_text(json.dumps({"cases": cases}))
    return fluency.score(tmp_path / "run.json", project=repo / "samples" / "project", **options)


def test_scores_by_skill_api_and_tag_say_which_broke_and_by_how_much(tmp_path, screens, repo):
    before = scored(tmp_path, screens, repo, "ok/orders.png")
    (baseline := tmp_path / "before.json").write_text(json.dumps(asdict(before)))
    report = scored(tmp_path, screens, repo, "blank/white.png", baseline=baseline)
    assert [report.skills[name]["interaction"] for name in ("books", "seats")] == [100, 0]
    assert report.apis["searchBooks"] == {"interaction": 100, "delivery": 100}
    assert report.apis["renewLoan"] == {"interaction": None, "delivery": None}
    assert report.tags["all"]["interaction"] == 50
    assert {each.api: each.success for each in report.scorecard.timings} == {"findSeats": 0, "searchBooks": 100}
    changed = {(each.name, each.before, each.after) for each in report.baseline.changes if each.group == "skills"}
    assert changed == {("seats", 100, 0)}
