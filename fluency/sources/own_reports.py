"""fluency's own `--out` folder, where it lies under the path that is checked."""

from fluency.sources.survey import Survey


def read_own_reports(survey: Survey) -> None:
    outs = [path.parent for path in survey.matching(r"report\.html") if survey.holds(path.with_name("report.json"))]
    for assets, folders in survey.folders_under(out / "report-assets" for out in outs).items():
        if survey.holds(assets.with_name("summary.md")):
            survey.take(assets.with_name("report.html"))
            survey.leave_out([file for folder in folders for file in survey.pictures(folder)], "report-asset")
