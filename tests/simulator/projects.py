"""Small mini-programs, written as dictionaries of files."""

FILLER = "".join(f'<view class="row">第 {number} 本书：山海经 ¥{number}8</view>' for number in range(1, 9))
STYLES = ".row { margin: 20rpx; padding: 30rpx; border-radius: 16rpx; background: #f3f5f9 }"


def page(name, wxml="", script="", *, filled=True, **others):
    """`script` is the inside of `Page({...})`. Other keywords are the page's files, by suffix."""
    files = {"wxml": wxml + (FILLER if filled else ""), "js": f"Page({{\n{script}\n}})", **others}
    return {f"pages/{name}.{suffix}": content for suffix, content in files.items() if content is not None}


def on_load(name, code, wxml="<view>{{said}}</view>", **others):
    """The code starts on line 3, and may show a value with `say`."""
    script = f"async onLoad(query) {{ const say = (said) => this.setData({{said}})\n{code}\n}}"
    return page(name, wxml, script, **others)


def skill(script, **pages):
    """Each keyword is an API, with the page that it declares."""
    apis = [{"name": name, "_meta": {"ui": {"pagePath": path}} if path else {}} for name, path in pages.items()]
    return {"skills/books/mcp.json": {"apis": apis}, "skills/books/index.js": script}


def project(*parts, **app):
    files = {"app.js": "App({})", "app.wxss": STYLES}
    for part in parts:
        files |= part
    pages = [name.removesuffix(".wxml") for name in files if name.startswith("pages/") and name.endswith(".wxml")]
    agent = {"skills": [{"name": "books", "path": "skills/books"}]}
    return {**files, "app.json": {"pages": pages, "agent": agent, **app}}


def words(sighting):
    return [each["text"] for each in sighting.evidence["text"]]


def trouble(sighting):
    """Give whatever in the evidence could count against the page."""
    return {
        name: sighting.evidence[name] for name in sighting.evidence.keys() & {"fault", "dialogs", "mask", "page_errors"}
    }
