import pytest

from fluency.checks.landing import landing
from fluency.values.options import Options
from fluency.values.run import Card, Expect, Shot, Turn
from fluency.vision.observation import Observation


def cause(named, landed, home=None, evidence=None, **turn):
    shot = Shot("page.png", page=landed, evidence=evidence or {})
    found = landing(Observation(shot, Turn(card=Card(named), **turn), Options(home_page=home)))
    return next((finding.cause.code for finding in found), None)


@pytest.mark.parametrize(
    ("named", "landed", "expected"),
    [
        ("/pages/order/detail?id=1", "pages/order/detail", None),
        ("/menu.html", "http://localhost:8000/menu", None),
        ("/", "/index.html", None),
        ("/pages/order/detail", None, None),
        (None, "/pages/index/index", None),
        ("/pages/order/detail", "/pages/index/index", "sent-home"),
        ("/order.html", "/index.html", "sent-home"),
        ("https://shop.example/#/pages/order/detail", "https://shop.example/#/", "sent-home"),
        ("/pages/order/detail", "/pages/login/index?back=order", "sent-to-login"),
        ("/pages/order/detail", "/pages/user/wxLogin", "sent-to-login"),
        ("/order.html", "/login.html", "sent-to-login"),
        ("/pages/order/detail", "/pages/order/index", "redirected"),
        ("/pages/order/detail", "/pages/points/signin", "redirected"),
        ("/pages/order/detail", "/pages/author/index", "redirected"),
        ("/pages/order/detail", "/pages/blog-index", "redirected"),
        ("/", "/pages/home/home", "redirected"),
        ("/pages/login/index", "/pages/index/index", "redirected"),
        ("https://shop.example/go", "https://partner.example/", "redirected"),
    ],
)
def test_a_bounce_to_home_or_login_is_wrong_and_any_other_redirect_is_a_warning(named, landed, expected):
    assert cause(named, landed) == expected


def test_the_projects_own_home_page_replaces_the_guess():
    assert cause("/pages/order/detail", "/pages/menu/menu", home="pages/menu/menu") == "sent-home"
    assert cause("/pages/order/detail", "/pages/index/index", home="pages/menu/menu") == "redirected"


def test_a_query_about_logging_in_may_land_on_the_login_page():
    assert cause("/pages/user/index", "/pages/login/index", query="我要登录") == "redirected"


def test_expect_says_where_a_turn_must_land_whatever_the_card_named():
    home = Expect(page="pages/index/index")
    assert cause("/pages/order/detail", "/pages/index/index", expect=home) is None
    assert cause("/pages/order/detail", "/pages/order/detail", expect=home) == "unexpected-page"


def test_an_expected_page_is_never_taken_as_met_when_the_landing_is_unknown():
    assert cause("/pages/a", None, expect=Expect(page="/pages/a")) == "unchecked-page"
    assert cause("/pages/b", None, expect=Expect(page="/pages/a")) == "unexpected-page"


def test_the_browsers_own_error_address_is_no_home_page():
    assert cause("/order.html", "chrome-error://chromewebdata/", evidence={"fault": "load-failed"}) is None
