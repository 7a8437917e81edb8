"""Find blocked, blank and black handoff pages, and predict WeChat's scores.

The names in `__all__` are the whole public API. Submodules are internal and may change.
"""

import os
from importlib import import_module
from typing import TYPE_CHECKING

from fluency.version import __version__

if TYPE_CHECKING:
    from fluency.errors import UsageError
    from fluency.pipeline.api import check, score
    from fluency.pipeline.one_picture import assert_fluent, check_image
    from fluency.pipeline.running import run
    from fluency.values.report import Report

# ONNX Runtime reads this when it is first imported, and would otherwise send usage reports.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

__all__ = ["Report", "UsageError", "__version__", "assert_fluent", "check", "check_image", "run", "score"]

_HOMES = {
    "Report": "fluency.values.report",
    "UsageError": "fluency.errors",
    "assert_fluent": "fluency.pipeline.one_picture",
    "check": "fluency.pipeline.api",
    "check_image": "fluency.pipeline.one_picture",
    "run": "fluency.pipeline.running",
    "score": "fluency.pipeline.api",
}

# Hidden from type checkers, which would otherwise accept any misspelt name.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Each name is loaded when first used, so that the command is ready for Ctrl+C before any library loads."""
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module(_HOMES[name]), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
