"""The one error that users are meant to see."""

from fluency.messages import Lang, Message, worded


class UsageError(Exception):
    """Wrong usage, settings or input. The command line prints it and exits with 2."""

    def __init__(self, message: str, /, **params: object) -> None:
        if not isinstance(message, Message):  # LEGACY
            message = Message(message, params)  # LEGACY
        super().__init__(message)
        self.message: str = message

    def text(self, lang: Lang) -> str:
        return worded(self.message, lang)
