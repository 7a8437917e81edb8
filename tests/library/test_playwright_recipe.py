"""The Playwright test of docs/library.md, run as it is written there."""

import re

import pytest


@pytest.fixture
def recipe(repo):
    manual = (repo / "docs" / "library.md").read_text(encoding="utf-8")
    names = {}
    exec(re.search(r"pytest-playwright.*?```python\n(.*?)```", manual, re.DOTALL)[1], names)
    return names["test_the_menu_opens_unblocked"]


MENU = "<body style='margin:0;font:16px sans-serif'><h2 style='padding:40px 16px 0'>Menu</h2>" + "".join(
    f"<div style='display:flex;gap:12px;padding:12px 16px;border-top:1px solid #eee'>"
    f"<div style='width:64px;height:64px;border-radius:8px;background:hsl({40 * row} 60% 60%)'></div>"
    f"<div><b>Latte no. {row}</b><br><small>Fresh milk, two shots</small><br>¥{18 + row}</div></div>"
    for row in range(9)
)
DIALOG = (
    "<div style='position:fixed;inset:0;background:#0009;display:grid;place-items:center'>"
    "<div style='width:260px;padding:24px;border-radius:12px;background:#fff;text-align:center'>"
    "<b>Notice</b><p>A new version is ready.</p><hr><b style='color:#576b95'>OK</b></div></div>"
)


def page_serving(browser, html):
    page = browser.new_page()
    page.route("**/*", lambda route: route.fulfill(body=html, content_type="text/html; charset=utf-8"))
    return page


def test_the_recipe_passes_a_good_page_and_fails_a_blocked_one(recipe, browser):
    recipe(page_serving(browser, MENU))
    with pytest.raises(AssertionError, match=r"(?s)blocked.*Advice: .*Region: "):
        recipe(page_serving(browser, MENU + DIALOG))
