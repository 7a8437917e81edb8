"""The one error that users are meant to see."""

from fluency.messages import Lang, worded


class UsageError(Exception):
    """Wrong usage, settings or input. The command line prints it and exits with 2."""

    def __init__(self, message: str, /) -> None:
        super().__init__(message)
        self.message = message

    def text(self, lang: Lang) -> str:
        return worded(self.message, lang)
