"""Several reports to scores over time, flaky cases, and where each failure began."""
