"""A trend shows scores over time, flaky cases, and the run in which each failure began."""
