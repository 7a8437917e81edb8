"""What one format says of an item, all of them say."""

import html
import re
from dataclasses import replace
from typing import get_args
from xml.etree import ElementTree

import pytest

from fluency.report import explaining
from fluency.report.evaluation import render_evaluation
from fluency.report.writing import write_report
from fluency.settings.gate import Waiver
from fluency.values.causes import Witness
from fluency.values.evaluation import Evaluation, Mistake, Rate
from fluency.values.items import Overruled, ReplyFacts
from fluency.values.scores import Scorecard
from fluency.values.verdict import Stretch
from tests.report.making import printed, reply, report_of, shot, source_report, trials, wrong_page

REDIRECTED = {"card_page": "/pages/order", "page": "/pages/home", "evidence": {"failed_requests": ["HTTP 502 /api"]}}
OVERRULED = Overruled(verdict="blocked", by="people", cause="dialog", person="Lin")
TIMELINE = (Stretch(0, 1200, "ok", None), Stretch(1200, 8000, "blank", "white"))


def formats(report, folder):
    """The words of each, without markup."""
    write_report(report, folder)
    page, summary = ((folder / name).read_text(encoding="utf-8") for name in ("report.html", "summary.md"))
    page = re.sub(r"<style>.*?</style>|<pre>\s*\[\[.*?</pre>|<[^>]*>", " ", page, flags=re.DOTALL)
    return {
        "terminal": printed(report),
        "html": html.unescape(page),
        "markdown": re.sub(r"```toml.*?```|<[^>]*>|[\\\u2060]", "", summary, flags=re.DOTALL),
        "junit": " ".join(ElementTree.parse(folder / "junit.xml").getroot().itertext()),
    }


@pytest.mark.parametrize("in_items", [False, True], ids=["check", "score"])
def test_a_wrong_page_is_shown_once_beside_what_explains_it(tmp_path, in_items):
    wrong = wrong_page("order", **REDIRECTED)
    for name, text in formats(report_of([shot("menu"), *[wrong] * in_items], wrong_pages=[wrong]), tmp_path).items():
        assert text.count("The card opens nothing.") == 1, name
        assert "the card named /pages/order, and /pages/home opened" in text and "HTTP 502 /api" in text, name
    assert ElementTree.parse(tmp_path / "junit.xml").getroot().get("failures") == "1"


@pytest.mark.parametrize(
    ("items", "said"),
    [
        ([shot("a", overruled=OVERRULED)], "from “blocked” to “ok”, by Lin"),
        ([shot("a", overruled=OVERRULED), reply("a", "passed", judged_by="person")], "2 (1 against the checker)"),
        (
            [reply("a", "pending", "page", reply_facts=ReplyFacts(shown=("拿铁",), missing=("¥24", "湖滨店")))],
            "¥24, 湖滨店",
        ),
        ([shot("a", "failed", timeline=TIMELINE, longest_wait_ms=6800, moment_ms=7200)], "1.2 to 8.0 s blank"),
        ([*trials("a", "+x+"), shot("b")], "share that weight (turns: 2, screenshots: 4)"),
        ([shot("a", doubtful=True, reason="Suspected: Dialog")], "Suspected: Dialog"),
        ([*trials("waived", "xx")], "in use, failures matched: 2"),
    ],
    ids=["overruled", "people's count", "reply facts", "timeline", "weights", "doubt", "waiver"],
)
def test_every_format_says_it(tmp_path, items, said):
    report = report_of(items, waivers=(Waiver("why", case="waived"),))
    assert [name for name, text in formats(report, tmp_path).items() if said not in text] == []


def test_settling_an_undecided_page_is_not_against_the_checker(tmp_path):
    settled = shot("a", "failed", overruled=replace(OVERRULED, cause="undecided"))
    for name, text in formats(report_of([settled]), tmp_path).items():
        assert "from “undecided” to “blocked”, by Lin" in text and "against the checker" not in text, name


def test_a_wrong_page_that_is_gone_is_named_as_fixed(tmp_path):
    report = report_of([shot("order")], baseline=report_of([], wrong_pages=[wrong_page("order")]))
    texts = formats(report, tmp_path)
    assert all("order / page validity" in texts[name] for name in ("terminal", "html", "markdown"))


@pytest.fixture(scope="module")
def from_source(screens, tmp_path_factory):
    return formats(source_report(screens), tmp_path_factory.mktemp("source"))


@pytest.mark.parametrize(
    "said",
    [
        "shop/pages/order.js:12",
        "Script error (the driver's evidence, 100%), which decided",
        "White page (the pixels, 90%)",
        "GET https://api.example.com/menu",
        "responses:\n  - {url: /menu, json: {}}",
        "41%",
        "It is cut off.",
        "../fluency.toml",
        "Scores by skill",
        "Success rate",
        "87.5",
    ],
)
def test_every_format_says_it_of_a_run_from_source(from_source, said):
    assert [name for name, text in from_source.items() if said not in text] == []


def test_must_pass_and_challenge_cases_are_marked(from_source):
    assert all(
        tier in from_source[name] for tier in ("must-pass", "challenge") for name in ("terminal", "html", "markdown")
    )


def test_every_witness_has_its_words():
    assert set(explaining.WITNESSES) == set(get_args(Witness))


def test_a_run_without_replies_never_prints_wechats_word_for_a_pass():
    report = report_of([shot("menu")], lang="zh")
    assert "通过" not in printed(replace(report, scorecard=Scorecard()))
    assert "门禁通过" in printed(report)


def english_in(text):
    names = r"fluency(\.toml| review)?|report\.(json|html)|\.png|AppID|ID|UTC"
    return re.findall("[A-Za-z]{2,}", re.sub(names, "", text))


def test_in_chinese_nothing_of_ours_is_left_in_english(tmp_path):
    evidence = {
        "fault": "dead-card",
        "first_content_ms": 120,
        "modals_watched": True,
        "dialogs": [{"type": "alert", "message": "提示"}],
        "mask": {"element": "蒙层", "opacity": 0.5, "region": [0, 0, 9, 9]},
        "pixels": {"verdict": "ok", "cause": None, "confidence": 0.9},
        **{key: ["出错"] for key in ("failed_requests", "page_errors", "console_errors")},
    }
    measurements = dict.fromkeys(["brightness", "ink", "entropy", "classifier_ok", "classifier_blank"], 0.5)
    items = [
        *trials("点单", "+x", evidence=evidence, measurements=measurements, confidence=0.9),
        shot("改判", overruled=replace(OVERRULED, person="person"), doubtful=True),
        shot("录屏", "failed", timeline=TIMELINE, longest_wait_ms=6800, moment_ms=7200),
        shot("丢失", "excluded", reason="文件为空。", advice=None),
        reply("回答", "failed", judged_by="person", cause="unhelpful-reply"),
    ]
    before = report_of([shot("点单", device="手机")], wrong_pages=[wrong_page("改判")])
    report = report_of(items, wrong_pages=[wrong_page("会员", reason="打不开。")], baseline=before, lang="zh")
    for name, text in formats(replace(report, root=str(tmp_path)), tmp_path).items():
        text = text.replace(str(tmp_path), "")
        assert english_in(text) == [], name


def test_in_chinese_an_evaluation_names_labels_in_words():
    evaluation = Evaluation(
        model_version="1",
        total=1,
        confusion={"ok": {"ok": 0, "blocked": 1, "blank": 0, "black": 0}},
        rates={"false_alarms": Rate(1, 1, 100, (20.7, 100))},
        mistakes=(Mistake("一.png", "ok", "blocked", "dialog", 0.9),),
        excluded=(),
        unlabelled=0,
    )
    text = "\n".join(line.text for line in render_evaluation(evaluation, "zh"))
    assert "标注为 正常，判定为 页面操作被拦截" in text and english_in(text) == []
