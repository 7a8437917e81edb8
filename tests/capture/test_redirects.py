"""Pages that move on just as their picture is being taken."""

# It is a race, which about half of the visits meet.
VISITS = 12


def test_a_page_that_redirects_as_it_loads_is_followed_and_passes(capture, repo):
    turn = {"query": "来一杯拿铁", "open": "/chat.html?case=same-page", "click": ".account-card"}
    cases = [{"id": f"visit-{number}", "turns": [turn]} for number in range(VISITS)]
    plan = {"schema_version": 1, "serve": str(repo / "samples" / "chat" / "site"), "cases": cases}

    outcome = capture(plan, blank_timeout_s=10, settle_s=0.2)

    assert [outcome.result(case["id"]) for case in cases] == [("passed", None)] * VISITS
    assert {turns[0]["shots"][0]["page"] for turns in outcome.turns.values()} == {"/order.html?store=1"}
