"""fluency trend"""


def command() -> None:
    raise NotImplementedError
