"""A page that says it is empty, or why it is, is not blank, though a line and an icon look like a spinner's."""

from fluency.checks.page import is_centred, sparse_page
from fluency.checks.vocabulary import says
from fluency.checks.vocabulary.errors import ERRORS, MACHINE_ERRORS
from fluency.checks.vocabulary.login import DEMANDS
from fluency.checks.vocabulary.states import EMPTY, LOADING
from fluency.messages import Text
from fluency.values.causes import Cause, Finding
from fluency.vision.observation import Observation

EMPTY_STATE = Cause(
    "ok",
    "ok",
    name=Text("Usable", "页面可用"),
    reason=Text("The page is nearly empty, and says why: “{words}”.", "页面内容很少，但给出了说明：「{words}」。"),
)


def says_empty(seen: Observation, so_far: Finding) -> Finding | None:
    page = sparse_page(seen) if so_far.label in ("blank", "black") else None
    if not page or any(says(line.text, LOADING) for line in page.body):
        return None
    for line in page.saying(EMPTY + ERRORS + DEMANDS):
        # A title or a toast leaves the page as empty as it was.
        if (line in page.body or says(line.text, MACHINE_ERRORS)) and not page.is_boxed(line):
            unsure = not is_centred(line) or so_far.cause.code == "skeleton"
            return EMPTY_STATE(confidence=0.7 if unsure else 0.9, doubtful=unsure, words=line.text)
    return None
