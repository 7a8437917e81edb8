"""fluency review"""


def command() -> None:
    raise NotImplementedError
