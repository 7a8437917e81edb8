"""Whether a page takes taps. hit_test.js says which of its parts a tap misses, and this weighs those that show."""

import base64
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from importlib.resources import files
from io import BytesIO
from statistics import median
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from playwright.async_api import CDPSession, Error, Frame, JSHandle, Page

from fluency.values.boxes import Box

_HIT_TEST = files(__package__).joinpath("hit_test.js").read_text(encoding="utf-8")
_OPEN_SHADOW_ROOT = """function () {
  const root = this.getRootNode();
  root.host[Symbol.for("fluency.shadowRoot")] = root;
}"""
_TAKES_TAPS = "frame => getComputedStyle(frame).pointerEvents !== 'none' && !frame.closest('[inert]')"

# These are our own. They part the blocked pages of tests/capture/test_hit_test.py from their harmless twins.
LARGE_AREA = 0.5
"""Of the screen. A blocker this large fails the page if it takes `MOST` of the targets within it."""
MOST = 0.6
NEARLY_ALL = 0.9
"""Losing this share of the page's targets fails it, however small the blocker."""
SEVERAL_CONTROLS = 3
"""So does losing every control, if there are this many. One or two may be greyed out on purpose."""
OPAQUE = 0.95
"""What lies under a layer this opaque does not show, so nobody would tap it."""


class Blocker(NamedTuple):
    element: str
    box: Box
    """Boxes are in shares of the screen."""
    opacity: float = 0


@dataclass(frozen=True)
class Target:
    """A text, a picture or a control."""

    box: Box
    control: bool
    fading: float
    """Its own opacity."""
    untouchable: bool
    """It is inert or has `pointer-events: none`, as against lying under a layer."""
    blocker: Blocker | None


async def find_mask(
    page: Page, session: CDPSession, device: Mapping[str, Any], only: Frame | None = None
) -> dict[str, Any] | None:
    """What keeps taps from the page or from a large frame of it, with its region in the picture's pixels.

    `only` names the one frame to test, which must have no closed shadow roots.
    """
    screen, scale = device["viewport"], device["device_scale_factor"]
    if not only:
        await _open_closed_shadow_roots(session)
    for frame in [only] if only else page.frames:
        try:
            area = await _area(frame, screen)
            blocker = await _find_in(frame, area, session) if area else None
        except Error:
            # A frame may go away while it is asked.
            if page.is_closed():
                raise
            continue
        if area and blocker:
            region = blocker.box.placed_in(area).placed_in(Box(0, 0, screen["width"] * scale, screen["height"] * scale))
            return {
                "element": blocker.element,
                "opacity": round(blocker.opacity, 2),
                "region": [max(0, round(each)) for each in region],
            }
    return None


async def _open_closed_shadow_roots(session: CDPSession) -> None:
    """A script cannot find them, and Chromium's own protocol can."""
    with suppress(Error):
        snapshot = await session.send("DOMSnapshot.captureSnapshot", {"computedStyles": []})
        for nodes in (document["nodes"] for document in snapshot["documents"]):
            kinds = nodes.get("shadowRootType", {"index": [], "value": []})
            inside = {
                at
                for at, kind in zip(kinds["index"], kinds["value"], strict=True)
                if snapshot["strings"][kind] == "closed"
            }
            one_for_each_host = {
                nodes["parentIndex"][at]: at for at in inside if nodes["parentIndex"][at] not in inside
            }
            for at in one_for_each_host.values():
                node = await session.send("DOM.resolveNode", {"backendNodeId": nodes["backendNodeId"][at]})
                call = {"objectId": node["object"]["objectId"], "functionDeclaration": _OPEN_SHADOW_ROOT}
                await session.send("Runtime.callFunctionOn", call)


async def _area(frame: Frame, screen: Mapping[str, int]) -> Box | None:
    """Where the frame lies, if it has loaded, is large, and is meant to be tapped."""
    if frame.parent_frame is None:
        return Box(0, 0, 1, 1)
    element = await frame.frame_element() if frame.url else None
    if not element or not (box := await element.bounding_box()) or not await element.evaluate(_TAKES_TAPS):
        return None
    area = Box(box["x"], box["y"], box["width"], box["height"]).placed_in(
        Box(0, 0, 1 / screen["width"], 1 / screen["height"])
    )
    return area if area.area > LARGE_AREA else None


async def _find_in(frame: Frame, area: Box, session: CDPSession) -> Blocker | None:
    test = await frame.evaluate_handle(_HIT_TEST)
    found = await test.evaluate("({ targets, whole }) => ({ targets, whole })")
    if found["whole"]:
        return _blocker(found["whole"])
    targets = [
        Target(**{**each, "box": Box(*each["box"]), "blocker": each["blocker"] and _blocker(each["blocker"])})
        for each in found["targets"]
    ]
    # Finding what shows takes screenshots, so it is left until it can change the answer.
    if not _weigh(targets):
        return None
    shown = await _measure_showing(test, session)
    return _weigh([seen for target in targets if (seen := _as_seen(target, shown, area))])


def _blocker(found: Mapping[str, Any]) -> Blocker:
    return Blocker(found["element"], Box(*found["box"]), found.get("opacity", 0))


def _weigh(targets: Sequence[Target]) -> Blocker | None:
    """The chief blocker, if so much is lost that the page cannot be used."""
    blockers = [target.blocker for target in targets if target.blocker]
    if not blockers:
        return None
    largest = max(blockers, key=lambda each: each.box.area)
    whole = Box.around([each.box for each in blockers])
    controls = [target for target in targets if target.control]
    if not (
        _takes_most_of(largest.box, targets)
        or _takes_most_of(whole, targets)
        or len(blockers) >= max(2, NEARLY_ALL * len(targets))
        or (len(controls) >= SEVERAL_CONTROLS and all(target.blocker for target in controls))
    ):
        return None
    return Blocker(largest.element, whole, median(each.opacity for each in blockers))


def _takes_most_of(box: Box, targets: Sequence[Target]) -> bool:
    inside = [target for target in targets if box.holds_middle_of(target.box)]
    lost = [target for target in inside if target.blocker]
    # A page may switch one of its sections off, so that must be most of the whole page, or its only frame.
    if len(lost) > 1 and all(target.untouchable for target in lost):
        inside = list(targets)
    return box.area >= LARGE_AREA and bool(lost) and len(lost) >= MOST * len(inside)


async def _measure_showing(test: JSHandle, session: CDPSession) -> NDArray[np.float32]:
    """For each pixel, how much of a lost target shows there, from 0 to 1.

    No style says whether a canvas, a frame or a picture on top is see-through. So the lost targets are painted red,
    green and red again, and only a change that follows both ways counts, which a playing video's does not.
    """
    redness = []
    for colour in ("#f00", "#0f0", "#f00"):
        await test.evaluate("(test, colour) => test.paint(colour)", colour)
        reply = await session.send("Page.captureScreenshot", {"format": "jpeg", "optimizeForSpeed": True})
        pixels = np.asarray(Image.open(BytesIO(base64.b64decode(reply["data"]))).convert("RGB"), dtype=np.float32)
        redness.append((pixels[..., 0] - pixels[..., 1]) / 255)
    await test.evaluate("test => test.paint(null)")
    shown: NDArray[np.float32] = (np.minimum(redness[0], redness[2]) - redness[1]) / 2
    return shown


def _as_seen(target: Target, shown: NDArray[np.float32], area: Box) -> Target | None:
    """With the opacity of what lies over it. None if it is hidden."""
    if not target.blocker:
        return target
    box = target.box.placed_in(area).placed_in(Box(0, 0, shown.shape[1], shown.shape[0]))
    x, y, width, height = (max(0, round(each)) for each in box)
    patch = shown[y : y + height, x : x + width]
    opacity = 1 - min(1, float(np.median(patch)) / target.fading) if patch.size else 1
    return replace(target, blocker=target.blocker._replace(opacity=opacity)) if opacity < OPAQUE else None
