"""The hit test, on pages in a real Chromium."""

import pytest

CONTENT = "<h1>订单</h1><p>拿铁 × 1</p><p>合计 ¥26</p><button>支付</button> <a href='#'>帮助</a>"
LONG = "".join(f"<p>第 {number} 行</p>" for number in range(80))
FULL = "position: fixed; inset: 0;"
CANVAS = f"<canvas style='{FULL} width: 100%; height: 100%'></canvas>"
CLEAR = f"<div style='{FULL}'></div>"
SHADOW = "<div><template shadowrootmode=open>{}</template>"
LABEL = "<span style='position: absolute; top: 300px; left: 100px'>人民广场</span>"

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
    "a canvas over its fallback": f"{CONTENT}{CANVAS}",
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
def hit_test(browser, repo):
    page = browser.new_page(viewport={"width": 390, "height": 700})
    source = (repo / "fluency" / "capture" / "hit_test.js").read_text(encoding="utf-8")

    def run(body):
        page.set_content(f"<!doctype html><meta charset=utf-8><body>{body}")
        return page.evaluate(source)

    return run


@pytest.mark.parametrize("name", MASKS)
def test_a_transparent_mask_is_found(hit_test, name):
    assert hit_test(MASKS[name])["opacity"] < 0.1


@pytest.mark.parametrize("name", NO_MASKS)
def test_what_a_user_can_operate_is_no_mask(hit_test, name):
    assert hit_test(NO_MASKS[name]) is None


def test_a_mask_is_named_and_placed(hit_test):
    found = hit_test(f"{LONG}<div id=guard class='a b' style='{FULL} top: 175px; background: rgb(0 0 0 / 30%)'></div>")
    assert found == {"element": "div#guard.a.b", "opacity": 0.3, "share": [0, 0.25, 1, 0.75]}
