"""Which of a reply's names, numbers and prices its page shows. It helps a judge, and decides nothing."""

import re
from collections.abc import Sequence

from fluency.values.items import ReplyFacts
from fluency.values.shown import is_in, is_shown
from fluency.values.verdict import TextLine

NUMBER = r"\d+(?:,\d{3})*(?:\.\d+)?"
MARKS = '「」『』“”《》【】"*'
QUOTE = f"[{MARKS}]+"
# Where two could start at one place, the earlier wins. The group, if any, is the fact.
FACTS = {
    "a name in quotation marks or in bold": f"{QUOTE}([^{MARKS}\\n]{{2,30}}){QUOTE}",
    "a date or a time": r"\d{4}-\d\d?-\d\d?|\d\d?月\d\d?[日号]|\d\d?[:：]\d\d",
    "a price": rf"[¥￥$€£] ?{NUMBER}",
    "a code, such as G1234": r"[A-Za-z]+-?\d[A-Za-z\d]*",
    # A lone digit is on nearly every page.
    "a number": rf"(?=\d[\d.]|\d,\d{{3}}|\d ?[元块]){NUMBER}",
    "an English name inside a sentence": r"(?<=[^.!?\s] )[A-Z][a-z]+(?: [A-Z][a-z]+)*",
}
FACT = re.compile("|".join(FACTS.values()))
# Chinese marks no names, so a line of the page that the reply repeats is taken for one. Shorter ones, such as 订单,
# are on the page by chance.
SHORTEST_CHINESE_NAME = 3
MOST_FACTS = 20


def reply_facts(reply: str | None, lines: Sequence[TextLine] | None) -> ReplyFacts | None:
    """Return None if there is no reply, or the page was not read."""
    if not reply or lines is None:
        return None
    facts = [match[1] or match[0] for match in FACT.finditer(reply)]
    for line in lines:
        for name in re.findall(rf"[\u4e00-\u9fff]{{{SHORTEST_CHINESE_NAME},}}", line.text):
            if is_in(name, reply) and not any(name in fact for fact in facts):
                facts.append(name)
    found = {fact: is_shown(fact, lines) for fact in dict.fromkeys(facts)}
    return ReplyFacts(
        shown=tuple(fact for fact in found if found[fact])[:MOST_FACTS],
        missing=tuple(fact for fact in found if not found[fact])[:MOST_FACTS],
    )
