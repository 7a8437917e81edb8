"""Nearly empty pages, drawn with a line or two. The held-out screenshots have too few to show what words are worth."""

from collections.abc import Iterator
from random import Random

from models.notices.drawing import drawn
from models.notices.pages import Writer

# Each kind has its wordings, whether they are in a toast, and its label.
KINDS = (
    ("wait", False, "blank"),
    ("wait", False, "blank"),
    ("failure", True, "blank"),
    ("empty", False, "ok"),
    ("failure", False, "ok"),
    ("taken-down", False, "ok"),
    ("login-wall", False, "ok"),
    ("content", False, "ok"),
    ("content", False, "ok"),
)


def drawn_pages(count: int) -> Iterator[tuple[bytes, str]]:
    """Yield each page as a PNG, with its label."""
    random, writer = Random("drawn"), Writer(1, (), ())
    for number in range(count):
        wordings, in_toast, label = KINDS[number % len(KINDS)]
        title = writer.filled("<题>")[0] if random.random() < 0.8 else None
        texts = [text.lstrip("*") for text in writer.wording(wordings)[: 1 if in_toast else random.randint(1, 3)]]
        yield drawn(random, title, texts, in_toast=in_toast), label
