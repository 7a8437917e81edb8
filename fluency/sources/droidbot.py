"""DroidBot: its screens are plain screenshots, beside a crop of each widget that it touched."""

from fluency.sources.survey import Survey


def read_droidbot(survey: Survey) -> None:
    survey.leave_out(survey.matching(r"view_[0-9a-f]{32}\.(png|jpg)"), "crop")
