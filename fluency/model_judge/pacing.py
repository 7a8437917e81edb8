"""Retrying, and keeping within a rate limit that an endpoint makes known only by refusing requests."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Condition, Event
from typing import TypeVar

import openai

from fluency.settings.scorecard import ModelSettings

T = TypeVar("T")

_FIRST_PAUSE_S = 1.0
_LONGEST_RETRY_PAUSE_S = 8.0
_PASSING_STATUSES = (408, 409)


class Pacer:
    """Sends fewer requests at once after each refusal. Once they go one at a time, it waits between them."""

    def __init__(self, settings: ModelSettings) -> None:
        self.cancelled = Event()
        """Setting it ends every wait, so that Ctrl+C is prompt."""
        self._at_once, self._patience_s, self._retries = settings.workers, settings.rate_limit_wait_s, settings.retries
        self._running = 0
        self._turn = Condition()
        self._waited_in_vain = False

    def run(self, request: Callable[[], T]) -> T:
        """Raises the last fault once nothing more can be done about it."""
        for attempt in range(self._retries):
            try:
                return self._within_rate_limit(request)
            except (openai.APIConnectionError, openai.APIStatusError) as fault:
                pause_s = _FIRST_PAUSE_S / 2 * 2**attempt
                if isinstance(fault, openai.APIStatusError):
                    if fault.status_code < 500 and fault.status_code not in _PASSING_STATUSES:
                        raise
                    pause_s = _asked_pause_s(fault) or pause_s
                if self.cancelled.wait(min(pause_s, _LONGEST_RETRY_PAUSE_S)):
                    raise
        return self._within_rate_limit(request)

    def _within_rate_limit(self, request: Callable[[], T]) -> T:
        waited_s = 0.0
        while True:
            with self._place() as at_once:
                try:
                    response = request()
                except openai.RateLimitError as refusal:
                    self._at_once = min(self._at_once, max(1, at_once // 2))
                    if asked_s := _asked_pause_s(refusal):
                        # An endpoint that keeps asking for a moment is not asked thousands of times.
                        pause_s = max(asked_s, waited_s / 4)
                    elif at_once == 1:
                        pause_s = waited_s or _FIRST_PAUSE_S
                    else:
                        continue
                    # The place is held, so nothing is sent in its stead meanwhile.
                    pause_s = min(pause_s, self._patience_s - waited_s)
                    if pause_s <= 0 or self._waited_in_vain or self.cancelled.wait(pause_s):
                        self._waited_in_vain = True
                        raise
                    waited_s += pause_s
                else:
                    self._waited_in_vain = False
                    return response

    @contextmanager
    def _place(self) -> Iterator[int]:
        """Gives how many requests may run at once, as of now."""
        with self._turn:
            self._turn.wait_for(lambda: self._running < self._at_once)
            self._running += 1
            at_once = self._at_once
        try:
            yield at_once
        finally:
            with self._turn:
                self._running -= 1
                self._turn.notify_all()


def _asked_pause_s(refusal: openai.APIStatusError) -> float | None:
    """Reads `Retry-After`. A date there is passed over, since our own pauses reach it too."""
    for header, unit_s in (("retry-after-ms", 0.001), ("retry-after", 1)):
        with suppress(KeyError, ValueError):
            if (pause_s := float(refusal.response.headers[header]) * unit_s) > 0:
                return pause_s
    return None
