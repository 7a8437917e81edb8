"""Rule 4, 不承诺接口无法达成的事: an API's name and description promise nothing that its own limits deny."""

from collections.abc import Iterator
from typing import NamedTuple

from fluency.lint.documents import Documents
from fluency.lint.flaws import Flaw, FlawKind
from fluency.lint.language import clause_after, clause_before, name_words
from fluency.lint.vocabulary import Vocabulary
from fluency.lint.words import promises as words
from fluency.lint.words.common import CONDITION
from fluency.messages import Text

BROKEN_PROMISE = FlawKind(
    "broken-promise",
    Text('{api} promises "{promise}", and also says "{denial}".', "{api} 承诺「{promise}」，说明中却写「{denial}」。"),
    Text("Make the name and the description say what the API really does.", "让接口名称和描述与它实际的能力一致。"),
)


class Ability(NamedTuple):
    verbs: Vocabulary
    objects: Vocabulary = Vocabulary()
    """What a denial may end in and still deny the whole ability, not one case of it."""


ABILITIES = (
    Ability(words.OPENS, words.PAGE),
    Ability(words.SENDS, words.MESSAGE),
    Ability(words.PAYS, words.MONEY),
    Ability(words.ORDERS),
    Ability(words.SUBMITS, words.RECORDS),
    Ability(words.DELETES, words.RECORDS),
    Ability(words.SAVES, words.RECORDS),
    Ability(words.CANCELS),
    Ability(words.REFUNDS, words.MONEY),
    Ability(words.BOOKS),
    Ability(words.INVITES, words.PEOPLE),
    Ability(words.EXPORTS, words.FILES),
    Ability(words.GIVES_DIRECTIONS),
    Ability(words.DIALS, words.PHONE),
    Ability(words.ISSUES, words.INVOICE),
    Ability(words.REDEEMS),
    Ability(words.IS_LIVE, words.LIVE_DATA),
)


def check(documents: Documents) -> Iterator[Flaw]:
    for name in documents.apis:
        spelt = " ".join(name_words(name))
        said = [p for p in documents.about(name) if len(documents.subjects(p)) == 1 and p.block.kind != "parameter"]
        for ability in ABILITIES:
            promise = _promise(ability, documents.opening(name)) or (name if ability.verbs.starts(spelt) else None)
            for passage in said if promise else ():
                if denial := _denial(ability, passage.text, f"{promise} {spelt}".lower()):
                    certain = not words.NOT_BY_ITSELF.search(denial) or bool(words.ONLY_RETURNS.search(passage.text))
                    yield BROKEN_PROMISE.at(passage, name, certain=certain, promise=promise, denial=denial)
                    break


def _promise(ability: Ability, text: str) -> str | None:
    """The clause in which the text says that the API does it."""
    for found in ability.verbs.find_all(text):
        before, after = clause_before(text, found.start()), clause_after(text, found.end())
        if not words.NOT_A_PROMISE.search(before) and not words.MAKES_A_NOUN.starts(after):
            return (before + found[0] + after.partition("(")[0]).strip(" .")
    return None


def _denial(ability: Ability, text: str, promise: str) -> str | None:
    """The clause in which the sentence says, without conditions, that the API does not."""
    if CONDITION.search(text) or words.A_STEP_COMES_FIRST.search(text):
        return None
    for verb in ability.verbs.find_all(text):
        denial = words.DENIAL.ends(text[: verb.start()])
        if not denial or words.THE_API_ITSELF.cut_from(clause_before(text, denial.start())):
            continue
        after = clause_after(text, verb.end())
        narrowing = words.FILLER.cut_from(ability.objects.cut_from(after, " "), " ").lower().split()
        if all(word in promise for word in narrowing):
            return (denial[0] + verb[0] + after).strip(" .)")
    return None
