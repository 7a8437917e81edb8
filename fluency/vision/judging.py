"""The histogram rules and the classifier, together, to one verdict."""

from fluency.messages import Message
from fluency.values.verdict import Label, Verdict
from fluency.vision.card import ModelCard
from fluency.vision.classifier import CLOSE, Answer, Classifier, fitted
from fluency.vision.content import content_area
from fluency.vision.decoding import Screen
from fluency.vision.histogram import Histogram, measure
from fluency.vision.region import blocker_region

DOUBTFUL_BELOW = 0.85
# No good page of `screens/train` has a flat content area. Yet the area is cut for the tallest bars, and in a capture
# without any, a first line can lie above it. So flatness multiplies the odds of blank, and does not settle them.
FLAT_ODDS = 10


def judge_screen(screen: Screen, classifier: Classifier, sha256: str) -> Verdict:
    pixels = fitted(screen, CLOSE)
    histogram = measure(content_area(pixels, screen.size))
    answer = classifier(screen)
    label: Label
    cause: str | None
    if histogram.flat and measure(pixels).flat:
        label, cause = _empty("all-zero" if screen.all_zero else histogram.colour)
        confidence = 1.0
    else:
        label, cause, confidence = _decide(histogram, answer, classifier.card)
    return Verdict(
        label=label,
        cause=cause,
        confidence=round(confidence, 3),
        doubtful=confidence < DOUBTFUL_BELOW,
        reason=Message(f"verdicts.reason-{cause or 'ok'}"),
        advice=Message(f"verdicts.advice-{cause}") if cause else None,
        region=blocker_region(answer.blocker, screen.size) if label == "blocked" else None,
        size=screen.size,
        measurements={
            "brightness": histogram.brightness,
            "ink": round(histogram.ink, 5),
            "entropy": round(histogram.entropy, 3),
            **{f"classifier_{name}": round(chance, 4) for name, chance in answer.labels.items()},
        },
        sha256=sha256,
    )


def chances(histogram: Histogram, answer: Answer) -> list[float]:
    """Of ok, blocked and blank."""
    labels = answer.labels
    odds = (labels["ok"], labels["blocked"], labels["blank"] * (FLAT_ODDS if histogram.flat else 1))
    return [each / sum(odds) for each in odds]


def _decide(histogram: Histogram, answer: Answer, card: ModelCard) -> tuple[Label, str | None, float]:
    ok, blocked, blank = chances(histogram, answer)
    if 1 - ok < card.fault_thresholds["blocked" if blocked > blank else "blank"]:
        return "ok", None, ok
    if blocked > blank:
        kind = _likeliest(answer.kinds["blocked"])
        return "blocked", kind if answer.kinds["blocked"][kind] >= card.kind_threshold else "overlay", blocked
    kind = _likeliest(answer.kinds["blank"])
    return *_empty(histogram.colour if kind == "flat" else kind), blank


def _empty(cause: str) -> tuple[Label, str]:
    return "black" if cause in ("black", "all-zero") else "blank", cause


def _likeliest(chances: dict[str, float]) -> str:
    return max(chances, key=chances.__getitem__)
