"""Makes a frame of a picture that a program hands over in memory."""

import numpy as np
from PIL import Image, ImageOps

from fluency.errors import UsageError
from fluency.messages import Text
from fluency.values.frames import Frame, UnfitError
from fluency.vision.damage import DAMAGED, TRUNCATED, refuse_too_many_pixels
from fluency.vision.decoding import Pixels

NOT_A_PICTURE = Text(
    "Give a picture file's bytes, a Pillow image, an RGB array or a path, not {kind}.",
    "请传入图片文件的字节、Pillow 图像、RGB 数组或路径，不能是 {kind}。",
)
NOT_PIXELS = Text(
    "An array must be height × width × 3 (RGB), of type uint8. This one has the shape {shape} and the type {dtype}.",
    "数组须为 高 × 宽 × 3（RGB），类型为 uint8。传入的数组形状为 {shape}，类型为 {dtype}。",
)

# Pillow converts these modes only to one other, from which RGBA can be reached.
_DETOURS = {"La": "LA", "LAB": "RGB"}


def given_frame(picture: object) -> Frame:
    if isinstance(picture, bytes | bytearray | memoryview):
        return Frame.of(bytes(picture))
    if isinstance(picture, Image.Image):
        return Frame("-", lambda: _pixels_of(picture))
    if not isinstance(picture, np.ndarray):
        raise UsageError(NOT_A_PICTURE(kind=type(picture).__name__))
    # Grey and RGBA are as plain as RGB. Other numbers might run to 1, to 255 or to 65,535.
    if picture.dtype != np.uint8 or picture.ndim < 2 or picture.shape[2:] not in ((), (1,), (3,), (4,)):
        raise UsageError(NOT_PIXELS(shape=picture.shape, dtype=picture.dtype))
    return Frame.of(np.ascontiguousarray(picture[..., 0] if picture.shape[2:] == (1,) else picture))


def _pixels_of(image: Image.Image) -> Pixels:
    refuse_too_many_pixels(*image.size)
    try:
        # Pillow reads a file only now.
        upright = ImageOps.exif_transpose(image)
    except Exception as error:  # Each of Pillow's decoders has its own errors.
        raise UnfitError(TRUNCATED() if "truncated" in str(error).lower() else DAMAGED()) from None
    # Pillow's own conversion would clip 16-bit grey to white.
    if upright.mode.startswith("I") and (grey := np.asarray(upright)).max(initial=0) > 255:
        return grey.clip(0, 65535).astype(np.uint16)
    if upright.mode in _DETOURS:
        upright = upright.convert(_DETOURS[upright.mode])
    return np.asarray(upright.convert("RGBA"))
