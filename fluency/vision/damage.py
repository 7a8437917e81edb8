"""Why a file cannot be judged, and the limits on what is."""

from fluency.messages import Message
from fluency.values.verdict import Unreadable

# The largest phone screens have under 9 megapixels. This leaves room for a capture of ten screens' length.
MAX_MEGAPIXELS = 50
MAX_MEGABYTES = 64
# Below any phone's screen, above icons and a rig's match templates.
MIN_SHORT_SIDE, MIN_LONG_SIDE = 160, 240
# No screen is wider than a folded phone's on its side, which is 25:9.
MAX_WIDTH_TO_HEIGHT = 3.2

PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_OTHER_SIGNATURES = (b"\xff\xd8\xff", b"GIF8", b"II*\x00", b"MM\x00*")


class UnfitError(Exception):
    """The file gets no verdict. The cause is a code with a reason and an advice in `messages.unreadable`."""

    def __init__(self, cause: str, **facts: object) -> None:
        super().__init__(cause)
        self.cause, self.facts = cause, facts

    def result(self, sha256: str | None = None) -> Unreadable:
        reason, advice = (Message(f"unreadable.{part}-{self.cause}", self.facts) for part in ("reason", "advice"))
        return Unreadable(self.cause, reason, advice, sha256)


def refuse_too_many_pixels(width: int, height: int) -> None:
    if width * height > MAX_MEGAPIXELS * 10**6:
        raise UnfitError("too-many-pixels", limit=MAX_MEGAPIXELS)


def refuse_too_small(width: int, height: int) -> None:
    short, long = sorted((width, height))
    if short < MIN_SHORT_SIDE or long < MIN_LONG_SIDE or width > MAX_WIDTH_TO_HEIGHT * height:
        raise UnfitError("too-small", width=width, height=height, short=MIN_SHORT_SIDE, long=MIN_LONG_SIDE)


def diagnose(data: bytes) -> str:
    """The cause, for bytes that no decoder recognises."""
    head = data[:4096]
    if not data:
        return "empty-file"
    if head.startswith((b"\x89PNG\r\r", b"\x89PNG\n\x1a", b"\x89PNG\r\n\x1a\r")):
        return "line-ends"
    if PNG_SIGNATURE[:5] in head[3:]:
        return "text-before-image"
    if head.startswith(b"version https://git-lfs"):
        return "lfs-pointer"
    if PNG_SIGNATURE.startswith(head):
        return "truncated"
    if head.startswith(_OTHER_SIGNATURES) or head[8:12] == b"WEBP" or head[4:8] == b"ftyp":
        return "damaged"
    # Re-encoding spoils the signature and spares the letters of the header after it.
    letters = head[:400].replace(b"\x00", b"")
    return "re-encoded" if any(name in letters for name in (b"IHDR", b"JFIF", b"Exif")) else "not-an-image"
