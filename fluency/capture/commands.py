"""Commands that advice tells the user to run."""

import sys

from fluency.messages.shell import shell_word


def playwright_command() -> str:
    """Through our own interpreter, since pipx puts no `playwright` on the PATH."""
    return f"{shell_word(sys.executable)} -m playwright"
