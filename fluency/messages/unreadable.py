"""Why a file was not judged, and the remedy, by cause."""

from fluency.messages import Texts

TEXTS: Texts = {
    "reason-empty-file": ("The file is empty: the capture was cut short.", "文件为空：截图过程被中断。"),
    "advice-empty-file": (
        "Capture it again, and check that the device stays connected and the disk has room.",
        "请重新截图，并确认设备连接稳定、磁盘空间充足。",
    ),
    "reason-truncated": (
        "The picture is truncated: the capture or the copy was cut short.",
        "图片不完整：截图或传输过程被中断。",
    ),
    "advice-truncated": (
        "Capture it again, and copy it only once it is fully written.",
        "请重新截图，并在文件写完之后再复制。",
    ),
    "reason-damaged": ("The picture's data is damaged or incomplete.", "图片数据已损坏或不完整。"),
    "advice-damaged": (
        "Capture it again, and copy it as a binary file.",
        "请重新截图，并以二进制方式传输文件。",
    ),
    "reason-line-ends": (
        "The PNG's line ends were rewritten, as `adb shell screencap` does.",
        "PNG 中的换行符被改写，通常由 `adb shell screencap` 造成。",
    ),
    "advice-line-ends": (
        "Capture with `adb exec-out screencap -p`, and never copy pictures in text mode.",
        "请改用 `adb exec-out screencap -p` 截图，且不要以文本模式传输图片。",
    ),
    "reason-text-before-image": (
        "Text comes before the picture, as when a device with several displays prints a warning first.",
        "图片数据之前混入了文字，通常是多屏设备先输出了一条警告。",
    ),
    "advice-text-before-image": (
        "Pass a display id: `adb exec-out screencap -p -d ID`. "
        "`adb shell dumpsys SurfaceFlinger --display-id` lists them.",
        "请指定屏幕 ID：`adb exec-out screencap -p -d ID`。可用 `adb shell dumpsys SurfaceFlinger --display-id` 查看。",
    ),
    "reason-re-encoded": (
        "The picture was re-encoded as text (UTF-16 or UTF-8), as PowerShell's `>` does.",
        "图片被当作文本重新编码（UTF-16 或 UTF-8），通常由 PowerShell 的 `>` 造成。",
    ),
    "advice-re-encoded": (
        "Save it on the device with `adb shell screencap -p /sdcard/s.png`, then fetch it with `adb pull`.",
        "请先用 `adb shell screencap -p /sdcard/s.png` 保存到设备，再用 `adb pull` 取回。",
    ),
    "reason-lfs-pointer": ("This is a Git LFS pointer, not the picture.", "这是 Git LFS 指针文件，不是图片本身。"),
    "advice-lfs-pointer": ("Run `git lfs pull`.", "请运行 `git lfs pull`。"),
    "reason-not-an-image": (
        "The file is not an image (PNG, JPEG, WebP, HEIC, AVIF, BMP, GIF or TIFF).",
        "该文件不是图片（PNG、JPEG、WebP、HEIC、AVIF、BMP、GIF 或 TIFF）。",
    ),
    "advice-not-an-image": (
        "Open it as text: it may be an error saved in the screenshot's place. `screencap` needs `-p` to write a PNG.",
        "请用文本编辑器查看，它可能是被当作截图保存的报错信息。`screencap` 须加 `-p` 才会输出 PNG。",
    ),
    "reason-too-many-pixels": (
        "The picture has too many pixels: the limit is {limit} megapixels.",
        "图片像素过多，上限为 {limit} 百万像素。",
    ),
    "advice-too-many-pixels": ("Capture one screen, at the device's own size.", "请按设备原始分辨率截取一屏。"),
    "reason-too-many-bytes": ("The file is over the limit of {limit} MB.", "文件超过 {limit} MB 的上限。"),
    "advice-too-many-bytes": ("Capture one screen, as PNG or JPEG.", "请截取一屏，并保存为 PNG 或 JPEG。"),
    "reason-too-small": (
        "At {width}×{height}, the picture is too small or too thin to be a screen.",
        "图片只有 {width}×{height}，过小或过扁，不是整屏截图。",
    ),
    "advice-too-small": (
        "Give the whole screenshot, at least {short}×{long}. Leave out icons and thumbnails with --exclude.",
        "请提供不小于 {short}×{long} 的整屏截图。图标和缩略图可用 --exclude 排除。",
    ),
    "reason-missing-file": ("The screenshot's file does not exist.", "截图文件不存在。"),
    "advice-missing-file": (
        "Copy the whole run's folder, or capture it again.",
        "请复制完整的运行目录，或重新截图。",
    ),
    "reason-unreadable-file": ("The file cannot be read: {error}.", "无法读取文件：{error}。"),
    "advice-unreadable-file": ("Check its permissions and its path.", "请检查文件的权限和路径。"),
}
