"""The one error that users are meant to see."""

from fluency.messages import Lang, Message


class UsageError(Exception):
    """Wrong usage, settings or input. The command line prints it and exits with 2."""

    def __init__(self, code: str, /, **params: object) -> None:
        self.message = Message(code, params)
        super().__init__(self.message.text("en"))

    def text(self, lang: Lang) -> str:
        return self.message.text(lang)
