"""A run and its verdicts to check items; one module a metric."""
