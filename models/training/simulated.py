"""Captures a generated mini-program in the simulator, whose bars, plain components and prompts `fluency run` shows."""

import asyncio
import json
from pathlib import Path
from random import Random

from fluency.capture.world import World
from fluency.settings.capture import CaptureSettings
from fluency.simulator.driver import Simulator
from models.training.real import RealScreen

_WORDS = "订单 会员 门店 咖啡 配送 地址 优惠 积分 预约 车票 快递 余额 账单 消息 详情 服务 记录 今日 已完成 ¥28 10:30"
_PARTS = (
    "<view style='padding:24rpx'>{text}</view>",
    "<view style='padding:24rpx;font-size:40rpx;font-weight:600'>{text}</view>",
    "<view style='margin:24rpx;padding:32rpx;border-radius:16rpx;background:#8882'>{text}<view>{text}</view></view>",
    "<view style='padding:28rpx;border-bottom:1px solid #8884'>{text}<switch checked style='float:right'/></view>",
    "<button type='primary' style='margin-top:24rpx'>{text}</button>",
    "<input style='margin:24rpx;border:1px solid #8886' placeholder='{text}'/>",
)
# Each kind of page has its label, its least and most parts, and what it calls when it loads.
_PAGES = (
    ("ok", "sparse", 1, 2, ""),
    ("ok", "sparse", 2, 4, ""),
    ("ok", "page", 6, 14, ""),
    ("ok", "page", 6, 14, ""),
    ("ok", "toast", 4, 12, "wx.showToast({title: text, duration: 60000})"),
    ("blank", "white", 0, 0, ""),
    ("blocked", "dialog", 1, 12, "wx.showModal({title: text, content: text + text})"),
    ("blocked", "sheet", 1, 12, "wx.showActionSheet({itemList: [text, text]})"),
    ("blocked", "permission", 1, 12, "wx.authorize({scope: 'scope.userLocation'})"),
    ("blocked", "loading-mask", 4, 12, "wx.showLoading({title: '加载中'})"),
)


def simulated_screens(folder: Path, seed: int, count: int) -> list[RealScreen]:
    """Pictures that are already in `folder` are kept."""
    rng, screens = Random(seed), []
    for number in range(count):
        label, kind, fewest, most, call = _PAGES[number % len(_PAGES)]
        _write_page(rng, folder / f"pages/p{number}", rng.randint(fewest, most), call)
        screens.append(RealScreen(folder / f"p{number}.png", label, kind, "simulator", held_out=False))
    (folder / "app.json").write_text(json.dumps({"pages": [f"pages/{screen.path.stem}" for screen in screens]}))
    (folder / "app.js").write_text("App({})")
    if missing := [screen.path for screen in screens if not screen.path.exists()]:
        asyncio.run(_capture(folder, missing))
    return screens


def _write_page(rng: Random, page: Path, parts: int, call: str) -> None:
    def text() -> str:
        return "".join(rng.choices(_WORDS.split(), k=rng.randint(2, 5)))

    paper, ink = rng.choice((("#fff", "#000"), ("#fff", "#333"), ("#f6f6f6", "#222"), ("#191919", "#ddd")))
    bar = rng.choice((paper, paper, "#07c160", "#1f5fbf"))
    window = {
        "navigationBarTitleText": text()[:6],
        "navigationBarBackgroundColor": bar,
        "navigationBarTextStyle": "black" if bar.startswith("#f") else "white",
    }
    files = {
        ".wxml": "".join(rng.choice(_PARTS).format(text=text()) for _ in range(parts)),
        ".wxss": f"page {{ background: {paper}; color: {ink} }}",
        ".js": f"const text = '{text()[:6]}'; Page({{ onLoad() {{ {call} }} }})",
        ".json": json.dumps(window),
    }
    page.parent.mkdir(parents=True, exist_ok=True)
    for suffix, content in files.items():
        page.with_suffix(suffix).write_text(content, encoding="utf-8")


async def _capture(project: Path, pictures: list[Path]) -> None:
    async with Simulator(project, World(), settings=CaptureSettings(workers=1), look=lambda _: "fine") as simulator:
        for picture in pictures:
            async with simulator.session() as session:
                sighting = await session.open(f"pages/{picture.stem}")
            assert sighting.picture, sighting.evidence
            picture.write_bytes(sighting.picture)
