import pytest

from fluency.checks.vocabulary import Phrase, adverts, data, errors, login, says, states

PHRASES = {
    phrase
    for module in (adverts, data, errors, login, states)
    for value in vars(module).values()
    if isinstance(value, tuple)
    for phrase in value
    if isinstance(phrase, Phrase)
}


def test_every_phrase_finds_its_own_example():
    assert len(PHRASES) > 100
    assert [phrase.name for phrase in PHRASES if not phrase.is_in(phrase.example)] == []


@pytest.mark.parametrize(
    "text", ["网络 异常", "ＰＡＧＥ ＮＯＴ ＦＯＵＮＤ", "Pagenot found", "This site can’t be reached"]
)
def test_spaces_width_and_apostrophes_do_not_hide_an_error(text):
    assert says(text, errors.ERRORS)


@pytest.mark.parametrize(
    "text",
    [
        "支付失败",
        "暂无数据，点击重试",
        "未找到相关结果",
        "No results found",
        "No connections yet",
        "密码错误",
        "优惠券已过期",
        "404 条评价",
        "Download failed",
        "无异常",
        "系统未发现异常",
        "暂无已下架商品",
        "网络问题反馈",
    ],
)
def test_an_empty_state_or_the_outcome_of_an_action_is_no_error(text):
    assert not says(text, errors.ERRORS) or says(text, states.ADVICE)


@pytest.mark.parametrize("text", ["Nancy", "NaNo SIM", "NAN 奶粉", "annulled", "/dev/null", "nullable"])
def test_a_word_that_holds_a_missing_values_letters_is_none(text):
    assert not says(text, data.MISSING_VALUES)
