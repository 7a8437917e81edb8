"""Running the hit test on a page and its large frames."""

from collections.abc import Mapping
from importlib.resources import files
from typing import Any

from playwright.async_api import Error, Frame, Page

_HIT_TEST = files(__package__).joinpath("hit_test.js").read_text(encoding="utf-8")


async def find_mask(page: Page, device: Mapping[str, Any]) -> dict[str, Any] | None:
    """The layer that takes the page's taps, with its region in the picture's pixels."""
    for frame in page.frames:
        try:
            area = await _area(frame, device["viewport"])
            mask = await frame.evaluate(_HIT_TEST) if area else None
        except Error:
            # A frame may go away while it is asked.
            if page.is_closed():
                raise
            continue
        if area and mask:
            left, top, width, height = mask.pop("share")
            across, down = area["width"], area["height"]
            region = area["x"] + left * across, area["y"] + top * down, width * across, height * down
            return {**mask, "region": [max(0, round(each * device["device_scale_factor"])) for each in region]}
    return None


async def _area(frame: Frame, screen: Mapping[str, int]) -> Mapping[str, Any] | None:
    """Where the frame lies, if it has loaded and fills half the screen."""
    if frame.parent_frame is None:
        return {"x": 0, "y": 0, **screen}
    box = await (await frame.frame_element()).bounding_box() if frame.url else None
    return box if box and 2 * box["width"] * box["height"] > screen["width"] * screen["height"] else None
