import shutil
import threading
from contextlib import ExitStack, contextmanager

import pytest

from fluency.pipeline.reviewing import open_review
from fluency.report.writing import write_report
from fluency.review.server import open_server
from tests.report.making import HOSTILE, pictured, reply, report_of, shot


@pytest.fixture
def review_as(screens, tmp_path):
    """Open the report in out/ as someone. At first its queue is: dialog, white, dark (doubtful), a reply, menu."""
    root = tmp_path / "shots"
    root.mkdir()
    items = {
        "blocked/dialog": shot("dialog", "failed", query=HOSTILE),
        "blank/white": shot("white", "failed", verdict="blank", cause="white"),
        "ok/dark": shot("dark", doubtful=True),
        "ok/menu": shot("menu"),
    }
    copies = [pictured(item, root / shutil.copy(screens / f"{name}.png", root), root) for name, item in items.items()]
    write_report(report_of([*copies, reply("order", "pending")], root=root), tmp_path / "out")

    def open_as(reviewer, moved_to=None, sets="sets", sample=20):
        options = {"sets": tmp_path / sets, "config": None, "sample": sample, "seed": 0, "need_pictures": True}
        return open_review(tmp_path / "out", moved_to=moved_to, reviewer=reviewer, **options)[0]

    return open_as


@pytest.fixture
def filed(tmp_path):
    """Each reviewed picture's case, to its set and label."""

    def look():
        found = [
            (path.name.rpartition("-")[0], f"{path.parts[-3]}/{path.parts[-2]}")
            for path in tmp_path.glob("sets/[!.]*/*/*")
        ]
        assert len(found) == len(dict(found)), "a picture lies in two places"
        return dict(found)

    return look


@pytest.fixture
def serving():
    @contextmanager
    def serve(review, lang="en", port=0):
        with open_server(review, port, lang) as server:
            threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
            try:
                yield server
            finally:
                server.shutdown()

    return serve


@pytest.fixture
def tab(browser):
    """Open an address in a new tab of one browser profile. A script error fails the test."""
    errors = []
    with browser.new_context() as context:

        def open_tab(url):
            page = context.new_page()
            page.on("pageerror", lambda error: errors.append(error))
            page.on("dialog", lambda dialog: dialog.accept())
            page.goto(url)
            page.locator("#main").wait_for()
            return page

        yield open_tab
    assert not errors


@pytest.fixture
def page_of(serving, tab):
    with ExitStack() as servers:
        yield lambda review, lang="en": tab(servers.enter_context(serving(review, lang)).url)
