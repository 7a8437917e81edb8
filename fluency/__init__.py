"""Find blocked, blank and black handoff pages, and predict WeChat's scores.

The names in `__all__` are the whole public API. Submodules are internal and may change.
"""

from fluency.errors import UsageError
from fluency.pipeline.api import check, score
from fluency.values.report import Report
from fluency.version import __version__

__all__ = ["Report", "UsageError", "__version__", "check", "score"]
