"""Keeping within an endpoint's rate limit, which it makes known only by refusing requests."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Condition, Event
from typing import TypeVar

import openai

T = TypeVar("T")

_FIRST_PAUSE_S = 1.0


class Pacer:
    """Sends fewer requests at once after each refusal. Once they go one at a time, it waits between them."""

    def __init__(self, at_once: int, patience_s: float) -> None:
        self.cancelled = Event()
        """Ends every wait, so that Ctrl+C is prompt."""
        self._at_once, self._patience_s = at_once, patience_s
        self._running = 0
        self._turn = Condition()
        self._waited_in_vain = False

    def run(self, request: Callable[[], T]) -> T:
        """Raises the last refusal once nothing more can be done about it."""
        waited_s = 0.0
        while True:
            with self._place() as at_once:
                try:
                    response = request()
                except openai.RateLimitError as refusal:
                    self._at_once = min(self._at_once, max(1, at_once // 2))
                    if at_once == 1:
                        # Each pause doubles the wait so far. The place is held, so nothing else is sent meanwhile.
                        pause_s = min(waited_s or _FIRST_PAUSE_S, self._patience_s - waited_s)
                        if pause_s <= 0 or not self._worth_waiting(refusal) or self.cancelled.wait(pause_s):
                            self._waited_in_vain = True
                            raise
                        waited_s += pause_s
                else:
                    self._waited_in_vain = False
                    return response

    def _worth_waiting(self, refusal: openai.RateLimitError) -> bool:
        # The client has already waited as long as such a header asked.
        told = any(refusal.response.headers.get(name, "0") != "0" for name in ("retry-after", "retry-after-ms"))
        return not (told or self._waited_in_vain)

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
