"""The command line. Each command is the function `command` of its own module."""

import atexit
import gc
import io
import os
import sys
import warnings

EXIT_INTERRUPTED = 130


def main() -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            # The caller closed it, and still wants the exit code.
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8", errors="ignore"))  # noqa: PTH123, SIM115
        elif isinstance(stream, io.TextIOWrapper):
            # A GBK or cp1252 console cannot show every file name, and must not end the run.
            stream.reconfigure(errors="backslashreplace")
    # Pillow warns of a huge picture, which the report then refuses in its own words.
    warnings.filterwarnings("ignore", message="Image size")
    # Sweeping every imported module on the way out takes as long as judging a picture.
    atexit.register(gc.freeze)
    try:
        # Imported here, so that Ctrl+C while the libraries load is as quiet as it is later.
        from fluency.cli.app import run

        run()
    except KeyboardInterrupt:
        sys.exit(EXIT_INTERRUPTED)
