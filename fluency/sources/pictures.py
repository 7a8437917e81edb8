"""A file's name marks it as a picture, a recording or text."""

# Of two files that differ only in these, the earlier one has the plainer id.
SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".webp", ".heic", ".heif", ".avif", ".bmp", ".gif", ".tif", ".tiff")
RECORDING_SUFFIXES = (".mp4", ".mov", ".webm", ".mkv")
TEXT_SUFFIXES = (".log", ".txt", ".md", ".xml", ".html", ".json", ".csv", ".toml", ".yaml", ".yml", ".py", ".js")


def is_picture(name: str) -> bool:
    return name.lower().endswith(SUFFIXES)


def is_recording(name: str) -> bool:
    return name.lower().endswith(RECORDING_SUFFIXES)


def is_shot(name: str) -> bool:
    return is_picture(name) or is_recording(name)
