"""Why a file cannot be judged, and the limits on what is."""

from fluency.messages import Text
from fluency.values.causes import Cause
from fluency.values.frames import UnfitError

EMPTY_FILE = Cause(
    "empty-file",
    "not-evaluated",
    name=Text("Empty file", "文件为空"),
    reason=Text("The file is empty: the capture was cut short.", "文件为空：截图过程被中断。"),
    advice=Text(
        "Capture it again, and check that the device stays connected and the disk has room.",
        "请重新截图，并确认设备连接稳定、磁盘空间充足。",
    ),
)
TRUNCATED = Cause(
    "truncated",
    "not-evaluated",
    name=Text("Truncated picture", "图片不完整"),
    reason=Text(
        "The picture is truncated: the capture or the copy was cut short.", "图片不完整：截图或传输过程被中断。"
    ),
    advice=Text("Capture it again, and copy it only once it is fully written.", "请重新截图，并在文件写完之后再复制。"),
)
DAMAGED = Cause(
    "damaged",
    "not-evaluated",
    name=Text("Damaged picture", "图片已损坏"),
    reason=Text("The picture's data is damaged or incomplete.", "图片数据已损坏或不完整。"),
    advice=Text("Capture it again, and copy it as a binary file.", "请重新截图，并以二进制方式传输文件。"),
)
LINE_ENDS = Cause(
    "line-ends",
    "not-evaluated",
    name=Text("Rewritten line ends", "换行符被改写"),
    reason=Text(
        "The PNG's line ends were rewritten, as `adb shell screencap` does.",
        "PNG 中的换行符被改写，通常由 `adb shell screencap` 造成。",
    ),
    advice=Text(
        "Capture with `adb exec-out screencap -p`, and never copy pictures in text mode.",
        "请改用 `adb exec-out screencap -p` 截图，且不要以文本模式传输图片。",
    ),
)
TEXT_BEFORE_IMAGE = Cause(
    "text-before-image",
    "not-evaluated",
    name=Text("Text before the picture", "图片前混入文字"),
    reason=Text(
        "Text comes before the picture, as when a device with several displays prints a warning first.",
        "图片数据之前混入了文字，通常是多屏设备先输出了一条警告。",
    ),
    advice=Text(
        "Pass a display id: `adb exec-out screencap -p -d ID`. "
        "`adb shell dumpsys SurfaceFlinger --display-id` lists them.",
        "请指定屏幕 ID：`adb exec-out screencap -p -d ID`。可用 `adb shell dumpsys SurfaceFlinger --display-id` 查看。",
    ),
)
RE_ENCODED = Cause(
    "re-encoded",
    "not-evaluated",
    name=Text("Re-encoded as text", "被当作文本编码"),
    reason=Text(
        "The picture was re-encoded as text (UTF-16 or UTF-8), as PowerShell's `>` does.",
        "图片被当作文本重新编码（UTF-16 或 UTF-8），通常由 PowerShell 的 `>` 造成。",
    ),
    advice=Text(
        "Save it on the device with `adb shell screencap -p /sdcard/s.png`, then fetch it with `adb pull`.",
        "请先用 `adb shell screencap -p /sdcard/s.png` 保存到设备，再用 `adb pull` 取回。",
    ),
)
LFS_POINTER = Cause(
    "lfs-pointer",
    "not-evaluated",
    name=Text("Git LFS pointer", "Git LFS 指针"),
    reason=Text("This is a Git LFS pointer, not the picture.", "这是 Git LFS 指针文件，不是图片本身。"),
    advice=Text("Run `git lfs pull`.", "请运行 `git lfs pull`。"),
)
NOT_AN_IMAGE = Cause(
    "not-an-image",
    "not-evaluated",
    name=Text("Not a picture", "不是图片"),
    reason=Text(
        "The file is not an image (PNG, JPEG, WebP, HEIC, AVIF, BMP, GIF or TIFF).",
        "该文件不是图片（PNG、JPEG、WebP、HEIC、AVIF、BMP、GIF 或 TIFF）。",
    ),
    advice=Text(
        "Open it as text: it may be an error saved in the screenshot's place. `screencap` needs `-p` to write a PNG.",
        "请用文本编辑器查看，它可能是被当作截图保存的报错信息。`screencap` 须加 `-p` 才会输出 PNG。",
    ),
)
A_RECORDING = Cause(
    "not-an-image",
    "not-evaluated",
    name=Text("Not a picture", "不是图片"),
    reason=Text("This is a recording, not a picture.", "这是录屏，不是图片。"),
    advice=Text("Save it as an .mp4 file, and give that file's path.", "请保存为 .mp4 文件，并指定该文件的路径。"),
)
TOO_MANY_PIXELS = Cause(
    "too-many-pixels",
    "not-evaluated",
    name=Text("Too many pixels", "像素过多"),
    reason=Text(
        "The picture has too many pixels: the limit is {limit} megapixels.", "图片像素过多，上限为 {limit} 百万像素。"
    ),
    advice=Text("Capture one screen, at the device's own size.", "请按设备原始分辨率截取一屏。"),
)
TOO_SMALL = Cause(
    "too-small",
    "not-evaluated",
    name=Text("Too small", "图片过小"),
    reason=Text(
        "At {width}×{height}, the picture is too small or too thin to be a screen.",
        "图片只有 {width}×{height}，过小或过扁，不是整屏截图。",
    ),
    advice=Text(
        "Give the whole screenshot, at least {short}×{long}. Leave out icons and thumbnails with --exclude.",
        "请提供不小于 {short}×{long} 的整屏截图。图标和缩略图可用 --exclude 排除。",
    ),
)

# The largest phone screens have under 9 megapixels. This leaves room for a capture of ten screens' length.
MAX_MEGAPIXELS = 50
# Any phone's screen is larger, and icons and a rig's match templates are smaller.
MIN_SHORT_SIDE, MIN_LONG_SIDE = 160, 240
# No screen is wider than a folded phone's on its side, which is 25:9.
MAX_WIDTH_TO_HEIGHT = 3.2

PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_VIDEO_BRANDS = (b"iso", b"mp4", b"qt")
_OTHER_SIGNATURES = (b"\xff\xd8\xff", b"GIF8", b"II*\x00", b"MM\x00*")


def refuse_too_many_pixels(width: int, height: int) -> None:
    if width * height > MAX_MEGAPIXELS * 10**6:
        raise UnfitError(TOO_MANY_PIXELS(limit=MAX_MEGAPIXELS))


def refuse_too_small(width: int, height: int) -> None:
    short, long = sorted((width, height))
    if short < MIN_SHORT_SIDE or long < MIN_LONG_SIDE or width > MAX_WIDTH_TO_HEIGHT * height:
        raise UnfitError(TOO_SMALL(width=width, height=height, short=MIN_SHORT_SIDE, long=MIN_LONG_SIDE))


def diagnose(data: bytes) -> Cause:
    """Name the cause, for bytes that no decoder recognises."""
    head = data[:4096]
    if not data:
        return EMPTY_FILE
    if head.startswith((b"\x89PNG\r\r", b"\x89PNG\n\x1a", b"\x89PNG\r\n\x1a\r")):
        return LINE_ENDS
    if PNG_SIGNATURE[:5] in head[3:]:
        return TEXT_BEFORE_IMAGE
    if head.startswith(b"version https://git-lfs"):
        return LFS_POINTER
    if PNG_SIGNATURE.startswith(head):
        return TRUNCATED
    if head[4:8] == b"ftyp" and head[8:12].startswith(_VIDEO_BRANDS):
        return A_RECORDING
    if head.startswith(_OTHER_SIGNATURES) or head[8:12] == b"WEBP" or head[4:8] == b"ftyp":
        return DAMAGED
    # Re-encoding spoils the signature and spares the letters of the header after it.
    letters = head[:400].replace(b"\x00", b"")
    return RE_ENCODED if any(name in letters for name in (b"IHDR", b"JFIF", b"Exif")) else NOT_AN_IMAGE
