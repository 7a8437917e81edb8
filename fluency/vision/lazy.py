"""Properties that are worked out once, when first asked for."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from fluency.values.frames import UnfitError

T = TypeVar("T")


class Lazy:
    """This is the base of a class with `once` properties. Copies share what has been worked out."""

    def __init__(self) -> None:
        self.known: dict[str, Any] = {}


class once(Generic[T]):
    """It works like `functools.cached_property`, whose lock in Python 3.11 would let only one thread work at a time."""

    def __init__(self, work: Callable[[Any], T]) -> None:
        self._work, self._name = work, work.__name__

    def __get__(self, instance: Lazy, owner: type) -> T:
        if self._name not in instance.known:
            try:
                instance.known[self._name] = self._work(instance)
            except UnfitError as unfit:
                # Only the finding is kept: the error's traceback would keep the pixels alive.
                instance.known[self._name] = UnfitError(unfit.finding)
        value: T = instance.known[self._name]
        if isinstance(value, UnfitError):
            raise UnfitError(value.finding)
        return value
