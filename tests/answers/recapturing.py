"""Later captures of a page: some that an answer must hold for, and some that it must not."""

from io import BytesIO

import numpy as np
from PIL import Image, ImageDraw, ImageFont


def encoded(image, format="PNG", **options):
    image.save(file := BytesIO(), format, **options)
    return file.getvalue()


def _point(image):
    return min(image.size) / 375


def _commonest(image, box):
    return max(image.crop(box).getcolors(10**7))[1]


def written(image, text, x, y, size, ink=True):
    """A copy with `text` in place of what was there. All lengths are in points."""
    image, point = image.copy(), _point(image)
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(size * point)
    left, top, right, bottom = pen.textbbox((x * point, y * point), text, font)
    box = (left - 3 * point, top - 3 * point, right + 3 * point, bottom + 3 * point)
    paper = _commonest(image, box)
    pen.rectangle(box, paper)
    if ink:
        pen.text((x * point, y * point), text, "white" if sum(paper) < 384 else (220, 50, 40), font)
    return image


def new_clock(image, random):
    time = f"{random.randrange(24)}:{random.randrange(60):02}"
    return written(image, time, random.choice((20, 168, 325)), random.randint(3, 16), 15)


def new_price(image, random):
    price = f"${random.randint(1, 999)}.{random.randrange(100):02}"
    y = random.uniform(0.15, 0.9) * image.height / _point(image)
    return written(image, price, random.uniform(15, 280), y, random.randint(13, 22))


def new_size(image, random):
    factor = random.choice((0.7, 0.8, 0.9, 1.25, 1.5, 2))
    method = random.choice((Image.LANCZOS, Image.BICUBIC, Image.BILINEAR))
    return image.resize((round(image.width * factor), round(image.height * factor)), method)


def compressed(image, random):
    return Image.open(BytesIO(encoded(image, random.choice(("JPEG", "WEBP")), quality=random.randint(50, 90))))


def recaptured(image, random):
    return compressed(new_size(new_price(new_clock(image, random), random), random), random)


SAME_PAGE = (new_clock, new_price, new_size, compressed, recaptured)


def _box(image, width, height, fill, scrim=0):
    """A copy with a panel in the middle, a pen for it, and that middle."""
    image, point = image.copy(), _point(image)
    pen, x, y = ImageDraw.Draw(image, "RGBA"), image.width / 2, image.height / 2
    pen.rectangle((0, 0, *image.size), (0, 0, 0, scrim))
    across, down = width * point / 2, height * point / 2
    pen.rounded_rectangle((x - across, y - down, x + across, y + down), 8 * point, fill)
    return image, pen, (x, y)


def _loading(image, random, side, fill, ink):
    image, pen, (x, y) = _box(image, side, side, fill)
    radius, start = 0.22 * side * _point(image), random.randrange(360)
    pen.arc((x - radius, y - radius, x + radius, y + radius), start, start + 280, ink, round(3 * _point(image)))
    return image


def small_loading_box(image, random):
    return _loading(image, random, random.randint(48, 90), (0, 0, 0, 180), "white")


def white_loading_box(image, random):
    return _loading(image, random, random.randint(48, 90), "white", (150, 150, 150))


def dialog(image, random):
    image, pen, middle = _box(image, 280, 150, "white", scrim=random.choice((0, 100, 150)))
    pen.multiline_text(
        middle, "Allow notifications?\n\nNo          Yes", "black", ImageFont.load_default(17 * _point(image)), "mm"
    )
    return image


def faint_scrim(image, random):
    is_dark = np.asarray(image).mean() < 100
    return Image.blend(image, Image.new("RGB", image.size, "white" if is_dark else "black"), random.uniform(0.1, 0.2))


def gone_blank(image, random):
    """The bars stay, and so does the page's own background."""
    image, point = image.copy(), _point(image)
    box = (0, round(88 * point), image.width, image.height - round(50 * point))
    image.paste(_commonest(image, box), box)
    return image


NEW_FAULT = (small_loading_box, white_loading_box, dialog, faint_scrim, gone_blank)
