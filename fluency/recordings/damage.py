"""Why a recording cannot be judged, and the limits on what is."""

from fluency.messages import Text
from fluency.values.causes import Cause
from fluency.values.frames import UnfitError

# Half an hour at the 20 Mbit/s of Android's `screenrecord` would be 4.5 GB, but screens mostly stand still.
MAX_MEGABYTES = 2048
# A handoff takes seconds. `screenrecord` stops at 3 minutes, and Appium at 30.
MAX_MINUTES = 30
# This is that long at 120 frames a second, the fastest that phones record.
MAX_FRAMES = MAX_MINUTES * 60 * 120
# 4K has 8.3. Up to twenty frames are in memory at once, so this is lower than for a screenshot.
MAX_MEGAPIXELS = 10

RECORD_AGAIN = Text(
    "Record one handoff at a time, at the device's own size.", "请每次只录制一次跳转，并使用设备的原始分辨率。"
)
CONVERT = Text(
    "Save it as H.264: ffmpeg -i FILE -c:v libx264 out.mp4", "请转存为 H.264：ffmpeg -i 文件 -c:v libx264 out.mp4"
)

CUT_SHORT = Cause(
    "truncated",
    "not-evaluated",
    name=Text("Recording cut short", "录屏不完整"),
    reason=Text(
        "The recording was cut short: the recorder was killed, or the copy did not finish.",
        "录屏不完整：录制进程被强行结束，或文件没有传输完。",
    ),
    advice=Text(
        "Stop the recorder with Ctrl-C or SIGINT, wait until it exits, and only then copy the file.",
        "请用 Ctrl-C 或 SIGINT 停止录制，等录制进程退出后再复制文件。",
    ),
)
DAMAGED = Cause(
    "damaged",
    "not-evaluated",
    name=Text("Damaged recording", "录屏已损坏"),
    reason=Text(
        "The recording is damaged: it cannot be decoded past {seconds} s.", "录屏已损坏：{seconds} 秒之后无法解码。"
    ),
    advice=Text("Record it again, and copy it as a binary file.", "请重新录制，并以二进制方式传输文件。"),
)
NOT_A_RECORDING = Cause(
    "not-a-recording",
    "not-evaluated",
    name=Text("Not a recording", "不是录屏"),
    reason=Text(
        "The file is not a recording (MP4, MOV, WebM or Matroska).", "该文件不是录屏（MP4、MOV、WebM 或 Matroska）。"
    ),
    advice=Text(
        "Open it as text: it may be a playlist, or an error saved in the recording's place. "
        "Convert another kind of video with: ffmpeg -i FILE out.mp4",
        "请用文本编辑器查看，它可能是播放列表，或被当作录屏保存的报错信息。其他格式请先转换：ffmpeg -i 文件 out.mp4",
    ),
)
NO_VIDEO = Cause(
    "no-video",
    "not-evaluated",
    name=Text("No picture", "没有画面"),
    reason=Text(
        "The recording has no picture that can be decoded: it holds only sound, or its codec is not supported.",
        "录屏中没有可解码的画面：文件只有声音，或使用了不支持的编码。",
    ),
    advice=CONVERT,
)
TOO_MANY_BYTES = Cause(
    "too-many-bytes",
    "not-evaluated",
    name=Text("File too large", "文件过大"),
    reason=Text("The recording is over the limit of {limit} MB.", "录屏超过 {limit} MB 的上限。"),
    advice=RECORD_AGAIN,
)
TOO_LONG = Cause(
    "too-long",
    "not-evaluated",
    name=Text("Recording too long", "录屏过长"),
    reason=Text(
        "The recording is over the limit of {minutes} minutes or {frames:,} frames.",
        "录屏超过 {minutes} 分钟或 {frames:,} 帧的上限。",
    ),
    advice=RECORD_AGAIN,
)
TOO_MANY_PIXELS = Cause(
    "too-many-pixels",
    "not-evaluated",
    name=Text("Too many pixels", "像素过多"),
    reason=Text(
        "The recording's frames are over the limit of {limit} megapixels.", "录屏画面超过 {limit} 百万像素的上限。"
    ),
    advice=RECORD_AGAIN,
)


def refuse_past_limits(width: int, height: int, frames: int, length_ms: float) -> None:
    if width * height > MAX_MEGAPIXELS * 10**6:
        raise UnfitError(TOO_MANY_PIXELS(limit=MAX_MEGAPIXELS))
    if length_ms > MAX_MINUTES * 60_000 or frames > MAX_FRAMES:
        raise UnfitError(TOO_LONG(minutes=MAX_MINUTES, frames=MAX_FRAMES))


def seconds(ms: float) -> str:
    """Give a time as a sentence does: to a tenth of a second, with no needless `.0`."""
    return f"{round(ms / 1000, 1):g}"
