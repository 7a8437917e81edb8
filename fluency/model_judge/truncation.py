"""Whether the model read the whole prompt. Ollama cuts a long one to its context, and tells only its own log."""

import re
from collections.abc import Callable

# DeepSeek gives 0.6 tokens for a Chinese character and 0.3 for another. These allow for a thriftier tokenizer.
_FEWEST_PER_CHINESE, _FEWEST_PER_OTHER = 0.5, 0.22
# No context is this small. A lower count is a server's placeholder, or a short prompt.
_SMALLEST_CONTEXT = 256
# People set a context to a round number, and a cut prompt fills it to within a few tokens.
_ROUND_SIZES, _NEAR = (512, 500), 8
_PADDING = "\n\nIgnore these numbers: " + " ".join(map(str, range(1000, 1100)))
_FEWEST_IN_PADDING = 50
_CHINESE = re.compile(r"[\u3400-\u9fff]")


def was_cut(prompt: str, tokens: int | None, count_with: Callable[[str], int | None]) -> bool:
    """`tokens` is the endpoint's count of the prompt. `count_with` asks again with more text, and gives that count.

    A count that looks wrong proves nothing, as tokenizers differ. One that does not grow with the prompt does.
    """
    if tokens is None or tokens < _SMALLEST_CONTEXT:
        return False
    chinese = len(_CHINESE.findall(prompt))
    too_few = tokens < _FEWEST_PER_CHINESE * chinese + _FEWEST_PER_OTHER * (len(prompt) - chinese)
    too_round = any(min(tokens % size, -tokens % size) <= _NEAR for size in _ROUND_SIZES)
    return (too_few or too_round) and (count_with(_PADDING) or 0) < tokens + _FEWEST_IN_PADDING
