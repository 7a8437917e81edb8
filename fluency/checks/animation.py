"""People record screens as GIFs. Only the first frame of such a file is judged, and that must be said."""

import io

from PIL import Image

from fluency.messages import Text
from fluency.values.causes import Cause, Ruling
from fluency.values.verdict import Verdict
from fluency.vision.observation import Observation

FIRST_FRAME_ONLY = Cause(
    "first-frame-only",
    "warning",
    name=Text("An animation", "动图"),
    reason=Text(
        "The file holds several frames, and only the first was judged. To judge them all, convert it to .mp4.",
        "该文件含有多帧，只检测了第一帧。如需全部检测，请转换为 .mp4。",
    ),
)

# The first bytes of GIF, WebP and TIFF.
MAY_HOLD_FRAMES = (b"GIF8", b"RIFF", b"II*\x00", b"MM\x00*")


def animation(seen: Observation, so_far: Verdict) -> Ruling | None:
    if not so_far.evaluated or not isinstance(seen.source, bytes) or not seen.source.startswith(MAY_HOLD_FRAMES):
        return None
    try:
        with Image.open(io.BytesIO(seen.source)) as image:
            return FIRST_FRAME_ONLY() if getattr(image, "is_animated", False) else None
    except Exception:  # Something follows the first frame, and it is damaged. Each decoder has its own errors.
        return FIRST_FRAME_ONLY()
