"""Pictures of other tools, our own reports included, that are no screenshots."""

from fluency.sources.survey import Survey


def leave_out_strays(survey: Survey) -> None:
    # DroidBot saves each widget that it touched.
    survey.leave_out(survey.matching(r"view_[0-9a-f]{32}\.(png|jpg)"), "crop")
