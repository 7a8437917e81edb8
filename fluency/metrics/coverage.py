"""场景覆盖: how much of the two top features the skills provide."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from fluency.messages import Message, Text, common
from fluency.project import Project
from fluency.settings.scorecard import Feature
from fluency.values.routes import route_of
from fluency.values.run import Run

NOTE_NO_FEATURES = Text(
    "Give the mini-program's two top features as [[coverage.features]] in fluency.toml, each with a name, "
    "a weight, and its coverage or its functions.",
    "请在 fluency.toml 中用 [[coverage.features]] 写出核心功能 Top 1 和 Top 2，每项包含 name、weight，"
    "以及 coverage 或 functions。",
)
NOTE_ONE_FEATURE = Text(
    "The score needs two [[coverage.features]] in fluency.toml, and there is one. "
    "If the mini-program has no second feature, give one with weight = 0.",
    "计分需要 fluency.toml 中有两项 [[coverage.features]]，目前只有一项。若确实没有 Top 2，可添加一项并设 weight = 0。",
)
LONE_SKILLS = Text(
    "The skills were read without their app.json, so not every skill may have been evaluated. "
    "Scenario coverage means something only when every skill is.",
    "未读取到 app.json，可能没有评测全部 SKILL。只有评测全部 SKILL 时，场景覆盖才具备参考意义。",
)
SKILLS_NOT_RUN = Text(
    "Not every skill was evaluated: nothing in the run is known to reach {skills}. "
    "Scenario coverage means something only when every skill is.",
    "未评测全部 SKILL：记录中没有用到 {skills} 的用例。只有评测全部 SKILL 时，场景覆盖才具备参考意义。",
)
SKILLS_UNKNOWN = Text(
    "The run records no API calls or cards, so it may be that not every skill was evaluated. "
    "Scenario coverage means something only when every skill is.",
    "记录中没有接口调用或账号卡片，无法确定是否评测了全部 SKILL。只有评测全部 SKILL 时，场景覆盖才具备参考意义。",
)


class Covered(NamedTuple):
    feature: Feature
    share: Fraction | float
    missing: tuple[str, ...]


def top_features(
    features: Sequence[Feature], project: Project | None, aliases: Mapping[str, str]
) -> list[Covered] | Message:
    """Gives the two heaviest or, where they cannot be told, what would get the metric scored."""
    top = sorted(features, key=lambda feature: -feature.weight)[:2]
    if len(top) < 2:
        return NOTE_ONE_FEATURE() if top else NOTE_NO_FEATURES()
    if project is None and any(feature.functions for feature in top):
        return common.NOTE_NO_PROJECT()
    apis = {api.name for api in project.apis} if project else set()
    covered = []
    for feature in top:
        functions = dict.fromkeys(name.strip() for name in feature.functions)
        missing = tuple(name for name in functions if name not in apis and aliases.get(name) not in apis)
        share = 1 - Fraction(len(missing), len(functions)) if feature.coverage is None else feature.coverage
        covered.append(Covered(feature, share, missing))
    return covered


def unevaluated_skills(run: Run, project: Project, aliases: Mapping[str, str]) -> list[Message]:
    """Gives warnings, because the score means something only when every skill was evaluated."""
    warnings = [] if project.app else [LONE_SKILLS()]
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
        warnings.append(SKILLS_NOT_RUN(skills=", ".join(idle)))
    elif len(idle) > 1:
        warnings.append(SKILLS_UNKNOWN())
    return warnings
