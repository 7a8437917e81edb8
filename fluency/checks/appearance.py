"""Whether the page looks usable, as the models judge its picture and its words."""

from collections.abc import Iterator
from dataclasses import replace

from fluency.checks.blocker_words import blocker_words
from fluency.checks.close_look import close_look
from fluency.checks.first_look import first_look
from fluency.checks.lone_toast import lone_toast
from fluency.checks.only_loading import only_loading
from fluency.checks.poster import poster
from fluency.checks.says_empty import says_empty
from fluency.checks.skip_button import skip_button
from fluency.values.causes import Finding
from fluency.vision.observation import Observation

SECOND_LOOKS = (close_look, lone_toast, only_loading, says_empty, poster, blocker_words, skip_button)


def appearance(seen: Observation) -> Iterator[Finding]:
    finding = first_look(seen)
    for look in SECOND_LOOKS if seen.options.depth == "thorough" else ():
        finding = look(seen, finding) or finding
    fault_probability = 1 - finding.confidence if finding.label == "ok" else finding.confidence
    yield replace(finding, witness="model", fault_probability=round(fault_probability, 3))
