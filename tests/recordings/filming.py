"""Recordings made from the project's own screenshots."""

import struct
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

SCREENS = Path(__file__).parents[2] / "samples" / "screens"
WIDTH, HEIGHT = 376, 812


@cache
def screen(name):
    """RGB, by a sample's name, such as "dialog"."""
    [file] = SCREENS.glob(f"*/{name}.png")
    return np.asarray(Image.open(file).convert("RGB").resize((WIDTH, HEIGHT), Image.Resampling.BOX))


def _bgr(picture):
    return cv2.cvtColor(screen(picture) if isinstance(picture, str) else picture, cv2.COLOR_RGB2BGR)


def steady(path, *scenes, rate=20, codec="mp4v"):
    """At a constant frame rate. A scene is a picture, or a sample's name, and its milliseconds."""
    height, width = _bgr(scenes[0][0]).shape[:2]
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*codec), rate, (width, height))
    for picture, ms in scenes:
        for _ in range(max(1, round(ms * rate / 1000))):
            writer.write(_bgr(picture))
    writer.release()
    return path


def film(path, *scenes, live=False, start_ms=0, sound_ms=0):
    """One frame for each scene, as Android records. OpenCV cannot write that, so this is Matroska by hand.

    With `sound_ms`, it has a packet of silence every so often.
    """

    def element(id, *parts, sized=True):
        body = b"".join(part.to_bytes(8) if isinstance(part, int) else part for part in parts)
        return bytes.fromhex(id) + b"\x01" + (len(body).to_bytes(7) if sized else b"\xff" * 7) + body

    clusters, now = [], start_ms
    for picture, ms in scenes:
        jpeg = cv2.imencode(".jpg", _bgr(picture))[1].tobytes()
        clusters.append(element("1f43b675", element("e7", now), element("a3", b"\x81\0\0\x80", jpeg), sized=not live))
        for at in range(now, now + ms, sound_ms) if sound_ms else ():
            clusters.append(
                element("1f43b675", element("e7", at), element("a3", b"\x82\0\0\x80", bytes(16 * sound_ms)))
            )
        now += ms
    height, width = _bgr(scenes[0][0]).shape[:2]
    size = element("e0", element("b0", width), element("ba", height))
    # The rate that the track names is no more than a hint: it gives the duration back as a count of frames.
    rate = element("23e383", 10**7)
    track = element("ae", element("d7", 1), element("83", 1), element("86", b"V_MJPEG"), rate, size)
    if sound_ms:
        audio = element("e1", element("b5", struct.pack(">d", 8000)), element("9f", 1), element("6264", 16))
        track += element("ae", element("d7", 2), element("83", 2), element("86", b"A_PCM/INT/LIT"), audio)
    info = element("1549a966", element("2ad7b1", 10**6), b"" if live else element("4489", struct.pack(">d", now)))
    segment = element("18538067", info, element("1654ae6b", track), *clusters, sized=not live)
    path.write_bytes(element("1a45dfa3", element("4282", b"matroska")) + segment)
    return path


def slide(old, new, steps=10):
    """The new page comes in from the right while the old one dims, as on Android. 30 ms a step."""
    scenes = []
    for step in range(1, steps):
        shown = WIDTH * step // steps
        dimmed = (screen(old) * (1 - 0.6 * step / steps)).astype(np.uint8)
        scenes.append((np.hstack([dimmed[:, shown // 3 :][:, : WIDTH - shown], screen(new)[:, :shown]]), 30))
    return scenes


def fade(old, new, steps=5):
    mixed = (cv2.addWeighted(screen(old), 1 - step / steps, screen(new), step / steps, 0) for step in range(1, steps))
    return [(picture, 30) for picture in mixed]


def scroll(name, steps=30):
    top, page, bottom = np.split(screen(name), [90, 730])
    return [(np.vstack([top, np.roll(page, -17 * step, axis=0), bottom]), 50) for step in range(steps)]


def control_centre(behind, *, round_tiles=False):
    """A grid of dark glass over the blurred page. Its tiles are round since iOS 18."""
    image = Image.fromarray(screen(behind)).filter(ImageFilter.GaussianBlur(30)).point(lambda level: 20 + 0.7 * level)
    draw = ImageDraw.Draw(image, "RGBA")
    places = [(0, 0, 2), (2, 0, 2), *((column, row, 1) for column in range(4) for row in (2, 3, 4))]
    for column, row, span in places:
        x, y, side = 28 + 84 * column, 150 + 84 * row, 84 * span - 15
        draw.rounded_rectangle((x, y, x + side, y + side), 34 if round_tiles else 18, fill=(20, 20, 20, 150))
        draw.ellipse((x + 22, y + 22, x + 47, y + 47), outline="white", width=3)
    return np.asarray(image)


def alert(behind, *lines):
    """A dialog with these words."""
    image = Image.fromarray(screen(behind)).point(lambda level: 0.45 * level)
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((48, 320, 328, 480), 14, fill="white")
    draw.line((48, 430, 328, 430), fill="#ddd")
    for row, line in enumerate(lines):
        draw.text((188, 355 + 34 * row), line, "black", ImageFont.load_default(18), anchor="mm")
    for x, button in ((118, "Cancel"), (258, "Stop")):
        draw.text((x, 455), button, "#007aff", ImageFont.load_default(18), anchor="mm")
    return np.asarray(image)


def shade(behind, *switches):
    """Android's quick settings, pulled halfway down."""
    image = Image.fromarray(screen(behind)).point(lambda level: 0.35 * level)
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((0, -30, WIDTH, 330), 28, fill="#f1f3f9")
    for index, switch in enumerate(switches):
        x, y = 16 + 176 * (index % 2), 110 + 90 * (index // 2)
        draw.rounded_rectangle((x, y, x + 168, y + 78), 26, fill="#d3e3fd")
        draw.text((x + 84, y + 39), switch, "black", ImageFont.load_default(17), anchor="mm")
    return np.asarray(image)


def notice_page(words):
    """A page with nothing but these words."""
    image = Image.fromarray(screen("white"))
    ImageDraw.Draw(image).text((188, 200), words, "black", ImageFont.load_default(30), anchor="mm")
    return np.asarray(image)


def launch_screen(status_bar):
    """A logo on white. Under a phone's status bar it has a name too."""
    image = Image.new("RGB", (WIDTH, HEIGHT), "white")
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((150, 320, 226, 396), 18, "#e0502a")
    if status_bar:
        image.paste(Image.fromarray(screen("white")[:44]))
        draw.text((188, 425), "Tea House", "black", ImageFont.load_default(20), anchor="mm")
    return np.asarray(image)


def padded(name, size):
    """As Playwright fills a video that is larger than the viewport."""
    image = Image.new("RGB", size, (128, 128, 128))
    image.paste(Image.fromarray(screen(name)))
    return np.asarray(image)


def turned(wide):
    """A landscape screen, shrunk into the middle of the recorder's upright frame."""
    image, height = Image.new("RGB", (WIDTH, HEIGHT)), WIDTH * WIDTH // HEIGHT
    image.paste(Image.fromarray(wide).resize((WIDTH, height)), (0, (HEIGHT - height) // 2))
    return np.asarray(image)
