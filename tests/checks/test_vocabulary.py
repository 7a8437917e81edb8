import pytest

from fluency.checks.vocabulary import errors, says, states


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
