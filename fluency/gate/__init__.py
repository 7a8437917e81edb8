"""The gate says whether we know that a run is good: passed, failed or incomplete, with reasons."""
