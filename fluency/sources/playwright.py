"""Playwright: its screenshots are plain ones, beside a video of each whole test."""

from fluency.sources.survey import Survey

# The test runners' `video.webm`, and the library's own random names.
_VIDEO = r"(video(-\d+)?|(page@)?[0-9a-f]{32}|[0-9a-f]{40})\.webm"


def read_playwright(survey: Survey) -> None:
    survey.leave_out(survey.matching(_VIDEO), "attached-video")
