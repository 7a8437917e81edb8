"""The hit test, on pages in a real Chromium."""

import asyncio
import shutil
from urllib.parse import quote

import pytest
from playwright.async_api import async_playwright

from fluency.capture.masks import find_mask

CONTENT = "<h1>订单</h1><p>拿铁 × 1</p><p>合计 ¥26</p><button>支付</button> <a href='#'>帮助</a>"
LONG = "".join(f"<p>第 {number} 行</p>" for number in range(80))
FULL = "position: fixed; inset: 0;"
CANVAS = f"<canvas style='{FULL} width: 100%; height: 100%'></canvas>"
CLEAR = f"<div style='{FULL}'></div>"
SHADOW = "<div><template shadowrootmode=open>{}</template>"
LABEL = "<span style='position: absolute; top: 300px; left: 100px'>人民广场</span>"
CLOSED = "<div><template shadowrootmode=closed>{}</template></div>"
ROWS = "<p style='padding: 12px'>生椰拿铁 <b>¥18</b> <button>选购</button></p>" * 12
BAR = "<header><a href='#'>返回</a> 山雀咖啡</header>"
WORDS = "<span style='display: inline-block; margin: 30px 14px; color: #8884'>内部测试</span>" * 60
TILE = "data:image/svg+xml," + quote(
    "<svg xmlns='http://www.w3.org/2000/svg' width='90' height='90'><circle r='30'/></svg>"
)
PHOTOS = f"<img src='{TILE}' style='width: 45%; background: tan'>" * 8
FRAME = f"<iframe style='{FULL} width: 100%; height: 100%; border: 0; {{}}' srcdoc=\"{{}}\"></iframe>"
DRAWN = "<script>{{ const pen = document.querySelector('canvas').getContext('2d'); {} }}</script>"
THROUGH = "pointer-events: none;"


def cards(extra):
    card = "<div style='position: relative; height: 90px'><h3>生椰拿铁</h3><p>¥18 <i>热销</i> <b>新品</b></p>{}</div>"
    return card.format(extra) * 8


MASKS = {
    "a clear layer": f"{CONTENT}{CLEAR}",
    "a scrim that faded out": f"{CONTENT}<div style='{FULL} background: #000; opacity: 0'></div>",
    "an almost clear layer": f"{CONTENT}<div style='{FULL} background: rgb(0 0 0 / 1%)'></div>",
    "a faded pop-up": f"{CONTENT}<div style='{FULL} opacity: 0'><p style='height: 50%; background: red'>券",
    "a layer under the title bar": f"{CONTENT}<div style='{FULL} top: 44px'></div>",
    "a layer over text alone": f"{LONG}{CLEAR}",
    "a layer that could scroll but is empty": f"{CONTENT}<div style='{FULL} overflow: auto'></div>",
    "a layer inside the scroll container": f"<div style='{FULL} overflow: auto'>{LONG}{CLEAR}</div>",
    "a pseudo-element": f"<style>body {{background: #fff}} body::after {{content: ''; {FULL}}}</style>{CONTENT}",
    "pointer events turned off": f"<style>body * {{pointer-events: none}}</style>{CONTENT}",
    "an invisible link": f"{CONTENT}<a href='/advert' style='{FULL}'></a>",
    "an invisible frame": f"{CONTENT}<iframe style='{FULL} width: 100%; height: 100%; opacity: 0'></iframe>",
    "a layer over a map's buttons": f"{CANVAS}<div style='position: relative'>{CONTENT}</div>{CLEAR}",
    "a layer in a shadow root": CONTENT + SHADOW.format(CLEAR),
    "content in a shadow root": f"{SHADOW.format(CONTENT)}</div>{CLEAR}",
    "an inert page": f"<div inert>{ROWS}</div>",
    "an inert body with a few lines": f"<body inert>{CONTENT}",
    "an inert page under a live title bar": f"{BAR}<main inert>{LONG}</main>",
    "a page made inert by a style": f"<main style='interactivity: inert'>{ROWS}</main>",
    "pointer events off on the root": f"<style>html {{{THROUGH}}}</style>{LONG}",
    "pointer events off on every line of text": f"<style>body * {{{THROUGH}}}</style>{LONG}",
    "pointer events off under a live title bar": f"{BAR}<main style='{THROUGH}'>{ROWS}</main>",
    "pointer events off on a fixed page": f"<main style='{FULL} {THROUGH} background: #fff'>{LONG}</main>"
    f"<div style='position: relative'>{BAR}</div>",
    "pointer events off on every button": f"<style>button {{{THROUGH}}}</style>{ROWS}",
    "pointer events off on the page's frame": BAR + FRAME.format(f"top: 60px; {THROUGH}", ROWS),
    "a watermark of words": f"{ROWS}<div style='{FULL} overflow: hidden'>{WORDS}</div>",
    "a watermark of words over a few lines": f"{CONTENT}<div style='{FULL} overflow: auto'>{WORDS}</div>",
    "a watermark as a background": f"{ROWS}<div style='{FULL} background: url({TILE}); opacity: 0.15'></div>",
    "a solid watermark with gaps": f"{ROWS}<div style='{FULL} background: url({TILE}) 0 0 / 20px'></div>",
    "a watermark as a drawing": f"{LONG}<svg style='{FULL} width: 100%; height: 100%'><text y=300>内部</text></svg>",
    "a layer in strips": ROWS + "".join(f"<div style='{FULL} top: {top}0%; height: 10%'></div>" for top in range(10)),
    "a layer that fits a short page": f"<div style='position: relative'>{CONTENT}"
    "<div style='position: absolute; inset: 0'></div></div>",
    "a layer that stops scrolling": f"<div>{LONG}<div style='{FULL} touch-action: none'></div></div>",
    "a layer over pictures alone": f"<div>{PHOTOS}{CLEAR}</div>",
    "a layer over the page's frame": FRAME.format("", ROWS) + CLEAR,
    "a clear frame": ROWS + FRAME.format("", ""),
    "a clear canvas": f"{LONG}{CANVAS}",
    "a canvas with a watermark": ROWS + CANVAS + DRAWN.format("pen.fillText('内部测试', 99, 99)"),
    "a layer in a closed shadow root": ROWS + CLOSED.format(CLEAR),
    "a page and its layer in a closed shadow root": CLOSED.format(ROWS + CLEAR),
    "a script that stops every click": ROWS
    + "<script>addEventListener('click', e => e.stopPropagation(), true)</script>",
    "the backdrop of an empty dialog": f"{CONTENT}<dialog style='opacity: 0'></dialog>"
    "<style>::backdrop {background: none}</style><script>document.querySelector('dialog').showModal()</script>",
}
NO_MASKS = {
    "a plain page": CONTENT,
    "an empty page": "",
    "a layer that lets taps through": f"{CONTENT}<div style='{FULL} pointer-events: none'></div>",
    "one disabled button": f"{CONTENT}<button style='pointer-events: none'>售罄</button>",
    "a hidden layer": f"{CONTENT}<div style='{FULL} visibility: hidden'></div>",
    "a layer behind the page": f"<div style='{FULL} z-index: -1'></div>{CONTENT}",
    "a layer that is off the screen": f"{CONTENT}<div style='{FULL} transform: translateX(100%)'></div>",
    "a canvas": CANVAS,
    "a painted canvas over its fallback": CONTENT + CANVAS + DRAWN.format("pen.fillRect(0, 0, 300, 150)"),
    "a flashing canvas over its fallback": CONTENT
    + CANVAS
    + DRAWN.format(
        "let n = 0; setInterval(() => { pen.fillStyle = `rgb(${250 - n++} 9 9)`; pen.fillRect(0, 0, 300, 150) }, 20)"
    ),
    "a solid frame over the page before": ROWS + FRAME.format("", f"<body bgcolor=white>{CONTENT}"),
    "a watermark that lets taps through": f"{CONTENT}<div style='{FULL} {THROUGH}'>{WORDS}</div>",
    "an inert watermark": f"{CONTENT}<div inert style='{FULL}'>{WORDS}</div>",
    "a frame that lets taps through": CONTENT + FRAME.format(THROUGH, f"<body style='{THROUGH}'>{WORDS}"),
    "a canvas that lets taps through": f"<style>canvas {{{THROUGH}}}</style>{CONTENT}{CANVAS}",
    "a page in a closed shadow root": CLOSED.format(ROWS),
    "an inert page behind the present one": f"<div inert>{ROWS}</div><div style='{FULL} background: #fff'>{CONTENT}",
    "an inert drawer that is shut": f"{CONTENT}<div inert style='height: 0; overflow: hidden'>{ROWS}</div>",
    "one inert section": f"{ROWS[: len(ROWS) // 3]}<section inert>{CONTENT}</section>{ROWS}",
    "a sold-out menu": f"<style>button {{{THROUGH}}}</style>{ROWS.replace('<button', '<button disabled')}",
    "pictures that cannot be saved": f"<style>img {{{THROUGH}}}</style>{PHOTOS}",
    "cards that take taps for their words": f"<style>div * {{{THROUGH}}}</style>{cards('')}",
    "cards with a stretched link": "<style>a::after {content: ''; position: absolute; inset: 0}</style>"
    + cards("<a href='#'></a>"),
    "cards with a ripple": cards("<div style='position: absolute; inset: 0'></div>"),
    "a poster that is one link": f"<img src='{TILE}' style='{FULL} width: 100%; height: 100%'>"
    f"<a href='#' style='{FULL}'>",
    "a script that counts clicks": f"{ROWS}<script>addEventListener('click', () => console.log(1), true)</script>",
    "a map's gesture layer": f"<div style='{FULL}'>{CANVAS}{LABEL}{CLEAR}</div>",
    "a map of plain elements": f"<div style='{FULL}'>{LABEL}<div style='position: absolute; inset: 0; cursor: grab'>",
    "a map with a dragging layer": f"<div style='{FULL}'>{LABEL}<div style='{FULL} touch-action: none'>",
    "a scroll container": f"<div style='{FULL} overflow: auto'>{LONG}</div>",
    "a scroll container over a hero": f"{CONTENT}<div style='{FULL} overflow: auto; padding-top: 600px'>{LONG}</div>",
    "a short list over a hero's title": f"<h1>山雀</h1><div style='{FULL} padding-top: 300px'>{CONTENT}</div>",
    "a page stacked on the one before": f"{CONTENT}<div style='{FULL} background: #fff'><p>详情</p></div>",
    "a clear page over a faded one": f"<div style='opacity: 0'>{LONG}</div><div style='{FULL}'>{CONTENT}</div>",
    "a photo under its caption": f"<div style='{FULL}'><img style='width: 100%; height: 100%'>"
    "<div style='position: absolute; inset: 0; background: rgb(0 0 0 / 30%)'><h1>山雀</h1></div></div>",
    "slotted content": SHADOW.format(f"<div style='{FULL}'><slot></slot></div>") + CONTENT,
    "a floating bar": f"{CONTENT}<div style='position: fixed; inset: 0 0 auto; height: 120px'></div>",
    "a page shown as a dialog": f"{LONG}<dialog style='width: 100%; height: 100%'>{CONTENT}</dialog>"
    "<script>document.querySelector('dialog').showModal()</script>",
}


@pytest.fixture(scope="module")
def hit_test():
    device = {"viewport": {"width": 390, "height": 700}, "device_scale_factor": 1}
    chromium = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    loop = asyncio.new_event_loop()
    wait = loop.run_until_complete
    playwright = wait(async_playwright().start())
    page = wait(wait(playwright.chromium.launch(executable_path=chromium)).new_page(**device))
    session = wait(page.context.new_cdp_session(page))

    def run(body):
        wait(page.set_content(f"<!doctype html><meta charset=utf-8><body>{body}"))
        return wait(find_mask(page, session, device))

    yield run
    wait(playwright.stop())
    loop.close()


@pytest.mark.parametrize("name", MASKS)
def test_a_page_that_takes_no_taps_is_found(hit_test, name):
    assert hit_test(MASKS[name]) is not None


@pytest.mark.parametrize("name", NO_MASKS)
def test_what_a_user_can_operate_is_no_mask(hit_test, name):
    assert hit_test(NO_MASKS[name]) is None


def test_a_mask_is_named_placed_and_its_tint_measured(hit_test):
    found = hit_test(f"{LONG}<div id=guard class='a b' style='{FULL} top: 175px; background: rgb(0 0 0 / 30%)'></div>")
    assert found == {"element": "div#guard.a.b", "opacity": pytest.approx(0.3, abs=0.03), "region": [0, 175, 390, 525]}


def test_an_inert_page_is_named_as_such_and_has_no_tint(hit_test):
    found = hit_test(MASKS["an inert page under a live title bar"])
    assert (found["element"], found["opacity"]) == ("main [inert]", pytest.approx(0, abs=0.05))
