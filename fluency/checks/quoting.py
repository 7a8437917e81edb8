"""A page's own words, after one of our reasons."""

from dataclasses import replace

from fluency.messages import Text
from fluency.values.causes import Finding

IT_SAYS = Text("{reason} It says “{words}”.", "{reason}其中的文字为「{words}」。")


def quoting(finding: Finding, words: str) -> Finding:
    return replace(finding, reason=IT_SAYS(reason=finding.reason, words=words))
