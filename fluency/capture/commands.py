"""Commands that advice tells the user to run."""

import os
import shlex
import subprocess
import sys


def playwright_command() -> str:
    """Through our own interpreter, since pipx puts no `playwright` on the PATH."""
    words = [sys.executable, "-m", "playwright"]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
