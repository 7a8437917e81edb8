"""Prints the text model's figures: `python -m models.notices.measure REFERENCE`. Nothing here feeds back into it."""

import argparse
from collections import Counter
from pathlib import Path
from random import Random

from fluency.checks import judge
from fluency.vision.classifier import shipped_classifier
from fluency.vision.notices import LISTED_FROM, meaning_of
from models.notices.drawing import drawn
from models.notices.pages import MARKUP_LABELS, markup_pages, sections
from models.training.views import observed

WRONG = (*MARKUP_LABELS["error"], *MARKUP_LABELS["login"])


def measure_markup(file: Path) -> None:
    """Markup has words and no layout. Its login forms count as login walls."""
    pages = markup_pages(file)
    counts = Counter(
        (page.labels[0] in WRONG, meaning_of(tuple(page.phrases)).of(*WRONG) >= LISTED_FROM) for page in pages
    )
    for wrong, name in ((True, "errors and logins"), (False, "other pages")):
        print(f"markup, {name} listed: {counts[wrong, True]} of {counts[wrong, True] + counts[wrong, False]}")


def measure_fresh() -> None:
    """Each fresh wording is drawn under its title, and judged as a screenshot."""
    random = Random("fresh")
    for name, wordings in sections(Path(__file__).with_name("fresh.txt")).items():
        pictures = [drawn(random, title, texts) for title, *texts in (each.split(" | ") for each in wordings)]
        verdicts = [judge(observed(picture, shipped_classifier())) for picture in pictures]
        listed = sum(verdict.wrong_page is not None for verdict in verdicts)
        usable = sum(verdict.label == "ok" for verdict in verdicts)
        print(f"fresh, {name}: {listed} of {len(verdicts)} listed, {usable} judged usable")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reference", type=Path, help="the folder that holds notices/dev.csv")
    measure_markup(parser.parse_args().reference / "notices" / "dev.csv")
    measure_fresh()
