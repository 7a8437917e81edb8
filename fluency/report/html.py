"""report.html"""


def render_html(report, root, assets, progress):
    return ""
