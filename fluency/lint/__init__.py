"""The seven document rules, and the checks beside them that are not scored."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from fluency.lint import limits
from fluency.lint.cards import Cards
from fluency.lint.documents import Documents, Surroundings
from fluency.lint.flaws import Flaw, distinct, shown_path
from fluency.lint.markdown import Markdown, read_markdown
from fluency.lint.rules import confirmation, contradictions, failures, missing_apis, parameters, platform, promises
from fluency.project import SKILL_FILE, Project
from fluency.values.scores import Finding

__all__ = ["NEED_UNDERSTANDING", "in_order", "lint_project", "shown_path"]

RULES: Mapping[int, Callable[[Documents], Iterable[Flaw]]] = {
    1: missing_apis.check,
    2: confirmation.check,
    3: parameters.check,
    4: promises.check,
    5: failures.check,
    6: platform.check,
    7: contradictions.check,
}
NEED_UNDERSTANDING = (2, 3, 4, 5, 6, 7)
"""Word lists find these rules' usual forms only."""

_MAX_QUOTE = 200


def lint_project(project: Project, aliases: Mapping[str, str]) -> list[Finding]:
    by_skill: dict[str | None, dict[Flaw, int | None]] = defaultdict(dict)
    for skill, rule, flaws in _checks(project, aliases):
        by_skill[skill].update(dict.fromkeys(flaws, rule))
    findings = []
    for skill, rules in by_skill.items():
        rule_of = {flaw.kind: rule for flaw, rule in rules.items()}
        findings += [_finding(skill, rule_of[flaw.kind], flaw) for flaw in distinct(rules)]
    return in_order(findings)


def in_order(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(dict.fromkeys(findings), key=lambda each: (each.file, each.line or 0, each.rule or 0))


def _checks(project: Project, aliases: Mapping[str, str]) -> Iterator[tuple[str | None, int | None, Iterable[Flaw]]]:
    """Yields what each check finds, with its skill and its rule, where it has them."""
    prompt, cards = _markdown_at(project, project.instruction), Cards(project)
    shared = [passage for block in prompt.blocks for passage in block.passages] if prompt else []
    yield None, None, [*limits.project_flaws(project), *cards.of_the_page_metadata(), *(prompt.flaws if prompt else ())]
    # Only skills are scored, so what the shared prompt says is for a person to look at.
    yield None, 6, [replace(flaw, certain=False) for flaw in platform.conflicts(shared)]
    surroundings = Surroundings(project, aliases, shared)
    for skill in project.skills:
        markdown = _markdown_at(project, skill.folder / SKILL_FILE)
        yield skill.name, None, [*limits.skill_flaws(project, skill), *(markdown.flaws if markdown else ())]
        yield skill.name, None, cards.of(skill)
        documents = Documents(skill, markdown, surroundings)
        for rule, check in RULES.items():
            yield skill.name, rule, check(documents)


def _markdown_at(project: Project, path: Path | None) -> Markdown | None:
    return read_markdown(path, shown_path(project, path)) if path and path.is_file() else None


def _finding(skill: str | None, rule: int | None, flaw: Flaw) -> Finding:
    return Finding(
        rule=rule,
        code=flaw.kind.code,
        severity="error" if flaw.certain else "warning",
        skill=skill,
        api=flaw.api,
        file=flaw.place.file,
        line=flaw.place.line,
        message=flaw.kind.message(api=flaw.api, **flaw.values),
        quote=flaw.quote and flaw.quote[:_MAX_QUOTE],
        fix=flaw.kind.fix(api=flaw.api, **flaw.values),
    )
