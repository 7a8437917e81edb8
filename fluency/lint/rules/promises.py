"""Rule 4, 不承诺接口无法达成的事: an API's name and description promise nothing that its own limits deny."""

from collections.abc import Iterator

from fluency.lint.documents import Documents
from fluency.lint.flaws import Flaw, FlawKind
from fluency.lint.language import COMPOUND_NAME, clause_after, clause_before, name_words
from fluency.lint.wordlists import WordLists, Words
from fluency.messages import Text

BROKEN_PROMISE = FlawKind(
    "broken-promise",
    Text('{api} promises "{promise}", and also says "{denial}".', "{api} 承诺「{promise}」，说明中却写「{denial}」。"),
    Text("Make the name and the description say what the API really does.", "让接口名称和描述与它实际的能力一致。"),
)


words = WordLists("promises")
ABILITIES = words.abilities.each_line()


def check(documents: Documents) -> Iterator[Flaw]:
    for name in documents.apis:
        spelt = " ".join(name_words(name))
        said = [p for p in documents.about(name) if len(documents.subjects(p)) == 1 and p.block.kind != "parameter"]
        for ability in ABILITIES:
            promise = _promise(ability, documents.opening(name)) or (name if ability.starts(spelt) else None)
            for passage in said if promise else ():
                if denial := _denial(ability, passage.text, f"{promise} {spelt}".lower()):
                    certain = not words.not_by_itself.search(denial) or words.only_returns.search(passage.text)
                    yield BROKEN_PROMISE.at(passage, name, certain=certain, promise=promise, denial=denial)
                    break


def _promise(ability: Words, text: str) -> str | None:
    """Returns the clause in which the text says that the API does it."""
    for found in ability.find_all(text):
        before, after = clause_before(text, found.start()), clause_after(text, found.end())
        if not words.not_a_promise.search(before) and not words.makes_a_noun.starts(after):
            return (before + found[0] + after.partition("(")[0]).strip(" .")
    return None


def _denial(ability: Words, text: str, promise: str) -> str | None:
    """Returns the clause in which the sentence says, without conditions, that the API does not."""
    for verb in ability.find_all(text):
        denial = words.denial.ends(text[: verb.start()])
        if not denial or words.condition.search(text) or words.a_step_comes_first.search(text):
            continue
        subject = COMPOUND_NAME.sub("", clause_before(text, denial.start()).rpartition("(")[2])
        after = clause_after(text, verb.end()).strip(".)")
        narrowing = words.filler.cut_from(after).lower().split()
        if not words.the_api_itself.cut_from(subject).strip(" *>-") and all(word in promise for word in narrowing):
            return (denial[0] + verb[0] + after).strip(" .)")
    return None
