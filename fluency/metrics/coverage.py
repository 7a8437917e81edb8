"""场景覆盖: how much of the two top features the skills provide."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from fluency.messages import Lang, Message, say
from fluency.project import Project
from fluency.scoring import as_written, weighted_mean, with_score
from fluency.settings.scorecard import Feature
from fluency.values.routes import route_of
from fluency.values.run import Run
from fluency.values.scores import FeatureCoverage, Metric


class Coverage(NamedTuple):
    metric: Metric
    features: tuple[FeatureCoverage, ...] = ()


def score_coverage(
    features: Sequence[Feature], project: Project | None, aliases: Mapping[str, str], lang: Lang
) -> Coverage:
    top = sorted(features, key=lambda feature: -feature.weight)[:2]
    if len(top) < 2:
        return Coverage(Metric(notes=(say("score.note-one-feature" if top else "score.note-no-features", lang),)))
    if project is None and any(feature.functions for feature in top):
        return Coverage(Metric(notes=(say("score.note-no-project", lang),)))
    apis = {api.name for api in project.apis} if project else set()
    scores, shown = [], []
    for feature in top:
        functions = dict.fromkeys(name.strip() for name in feature.functions)
        missing = tuple(name for name in functions if name not in apis and aliases.get(name) not in apis)
        share = 1 - Fraction(len(missing), len(functions)) if feature.coverage is None else as_written(feature.coverage)
        scores.append((100 * share, as_written(feature.weight)))
        shown.append(FeatureCoverage(name=feature.name, weight=feature.weight, coverage=float(share), missing=missing))
    return Coverage(with_score("coverage", Metric(), weighted_mean(scores)), tuple(shown))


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
    if idle and (len(project.skills) > 1 or called):
        warnings.append(Message("score.skills-not-run", {"skills": ", ".join(idle)}))
    return warnings
