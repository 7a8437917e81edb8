"""The tables that `lint`, `score` and `run` read."""

import json
from collections.abc import Mapping
from dataclasses import astuple, dataclass, field
from typing import Annotated, Any
from urllib.parse import urlsplit

from annotated_types import Ge, Gt, Interval, MinLen

from fluency.messages import Text
from fluency.settings.base import Share, Table

COVERAGE_OR_FUNCTIONS = Text("give either coverage or functions", "coverage 和 functions 须填写且只能填写一个")
NO_FEATURE_WEIGHT = Text("at least one feature needs a weight above 0", "至少一个功能的 weight 须大于 0")
URL_AND_MODEL = Text("give both base_url and model", "base_url 和 model 须同时填写")
BAD_URL = Text("base_url must be an address such as https://host/v1", "base_url 须为 https://host/v1 这样的地址")
OUR_FIELD = Text("extra_body cannot set {name}", "extra_body 不能设置 {name}")
NOT_JSON = Text("extra_body cannot hold a date; put it in quotes", "extra_body 不能含有日期，请加上引号")
NO_WEIGHT = Text("at least one weight must be above 0", "至少一个权重须大于 0")

Weight = Annotated[float, Ge(0)]
Seconds = Annotated[float, Gt(0), Interval(le=86_400)]


@dataclass(frozen=True)
class Feature(Table):
    name: Annotated[str, MinLen(1)]
    """The report shows the feature under this name."""
    weight: Weight
    """This is the feature's weight, as WeChat's report gives it."""
    coverage: Share | None = None
    """This is the share of the feature that the skills provide, from 0 to 1."""
    functions: tuple[str, ...] = ()
    """In place of `coverage`, each function is the name of its API or, where it has none, any words."""

    def __post_init__(self) -> None:
        if (self.coverage is None) == (not self.functions):
            raise ValueError(COVERAGE_OR_FUNCTIONS())


@dataclass(frozen=True)
class CoverageSettings(Table):
    features: tuple[Feature, ...] = ()
    """The two heaviest are scored."""

    def __post_init__(self) -> None:
        if self.features and not any(feature.weight for feature in self.features):
            raise ValueError(NO_FEATURE_WEIGHT())


@dataclass(frozen=True)
class LintSettings(Table):
    aliases: Mapping[str, str] = field(default_factory=dict)
    """It maps a name that documents may use to the API in mcp.json that it stands for."""


@dataclass(frozen=True)
class ModelSettings(Table):
    """A model is off until both `base_url` and `model` are set."""

    base_url: str | None = None
    """This is the address of an OpenAI-compatible endpoint, such as https://host/v1."""
    model: str | None = None
    """This is the model's name at that endpoint."""
    timeout_s: Seconds = 60
    """It limits the wait for one request."""
    retries: Annotated[int, Interval(ge=0, le=10)] = 2
    """It counts the further tries after a time-out, a server fault or an answer in the wrong form."""
    workers: Annotated[int, Interval(ge=1, le=64)] = 4
    """It limits the requests that run at once."""
    cache: str = ".fluency_cache"
    """Answers are kept in this folder, which starts at the working folder."""
    rate_limit_wait_s: Annotated[float, Interval(ge=0, le=3600)] = 64
    """It limits how long one request waits out a rate limit. Quotas are counted by the minute."""
    extra_body: Mapping[str, Any] = field(default_factory=dict)
    """These fields are added to each request."""

    def __post_init__(self) -> None:
        for name in ("model", "messages", "stream"):
            if self.extra_body.get(name):
                raise ValueError(OUR_FIELD(name=name))
        try:
            json.dumps(dict(self.extra_body))
        except TypeError:
            raise ValueError(NOT_JSON()) from None
        if bool(self.base_url) != bool(self.model):
            raise ValueError(URL_AND_MODEL())
        if self.base_url:
            url = urlsplit(self.base_url)
            # Reading the port checks it.
            if url.scheme not in ("http", "https") or not url.hostname or url.port == 0 or not url.netloc.isascii():
                raise ValueError(BAD_URL())


@dataclass(frozen=True)
class JudgeSettings(ModelSettings):
    pictures: bool = True
    """If it is false, the judge is sent no screenshot."""


@dataclass(frozen=True)
class AgentSettings(JudgeSettings):
    """It takes every setting of [judge], so that a table can be copied. The agent is sent no picture."""

    max_turns: Annotated[int, Interval(ge=1, le=50)] = 6
    """This limits the user's turns in one case. At 1 there is no simulated user."""


@dataclass(frozen=True)
class Weights(Table):
    """These weigh the metrics in the composite. WeChat's own are unpublished."""

    delivery: Weight = 1
    """It weighs service delivery in the composite."""
    interaction: Weight = 1
    """It weighs interaction experience in the composite."""
    quality: Weight = 1
    """It weighs performance quality in the composite."""
    coverage: Weight = 1
    """It weighs scenario coverage in the composite."""

    def __post_init__(self) -> None:
        if not any(astuple(self)):
            raise ValueError(NO_WEIGHT())


@dataclass(frozen=True)
class ScoreSettings(Table):
    weights: Weights = field(default_factory=Weights)
    """They weigh the metrics in the composite."""
    api_timeout_s: Seconds = 90
    """A call this long is shown as timed out. The default is WeChat's July 2026 figure."""
