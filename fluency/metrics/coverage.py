"""场景覆盖: how much of the two top features the skills provide."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from fluency.messages import Message
from fluency.project import Project
from fluency.settings.scorecard import Feature
from fluency.values.routes import route_of
from fluency.values.run import Run


class Covered(NamedTuple):
    feature: Feature
    share: Fraction | float
    missing: tuple[str, ...]


def top_features(
    features: Sequence[Feature], project: Project | None, aliases: Mapping[str, str]
) -> list[Covered] | Message:
    """The two heaviest or, where they cannot be told, what would get the metric scored."""
    top = sorted(features, key=lambda feature: -feature.weight)[:2]
    if len(top) < 2:
        return Message("score.note-one-feature" if top else "score.note-no-features")
    if project is None and any(feature.functions for feature in top):
        return Message("score.note-no-project")
    apis = {api.name for api in project.apis} if project else set()
    covered = []
    for feature in top:
        functions = dict.fromkeys(name.strip() for name in feature.functions)
        missing = tuple(name for name in functions if name not in apis and aliases.get(name) not in apis)
        share = 1 - Fraction(len(missing), len(functions)) if feature.coverage is None else feature.coverage
        covered.append(Covered(feature, share, missing))
    return covered


def unevaluated_skills(run: Run, project: Project, aliases: Mapping[str, str]) -> list[Message]:
    """Warnings, because the score means something only when every skill was evaluated."""
    warnings = [] if project.app else [Message("score.lone-skills")]
    turns = [turn for case in run.cases for turn in case.turns if not turn.excluded]
    called = {name for turn in turns for call in turn.calls for name in (call.api, aliases.get(call.api))}
    # Where a turn's calls were not recorded, its card shows which skill answered.
    opened = {route_of(turn.card.path) for turn in turns if not turn.calls and turn.card and turn.card.path}
    idle = [
        skill.name
        for skill in project.skills
        if not any(api.name in called or api.page in opened for api in skill.apis)
    ]
    if idle and (called or opened):
        warnings.append(Message("score.skills-not-run", {"skills": ", ".join(idle)}))
    elif len(idle) > 1:
        warnings.append(Message("score.skills-unknown"))
    return warnings
