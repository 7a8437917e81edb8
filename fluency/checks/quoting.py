"""A page's own words, after one of our reasons."""

from dataclasses import replace

from fluency.messages import Text
from fluency.values.causes import Ruling

IT_SAYS = Text("{reason} It says “{words}”.", "{reason}其中的文字为「{words}」。")


def quoting(ruling: Ruling, words: str) -> Ruling:
    return replace(ruling, reason=IT_SAYS(reason=ruling.reason, words=words))
