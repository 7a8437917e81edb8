"""Paths in the commands that advice tells the user to run."""

import os
import shlex
import subprocess


def shell_word(path: str | os.PathLike[str]) -> str:
    """Quoted where needed, so that a path with a space stays one argument when the command is pasted."""
    word = os.fspath(path)
    return subprocess.list2cmdline([word]) if os.name == "nt" else shlex.quote(word)
