"""These names stay only until metrics/delivery.py uses `answer_key`."""

from fluency.values.answers import answer_key

Key, key_of = str, answer_key
