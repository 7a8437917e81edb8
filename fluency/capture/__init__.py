"""A plan to a run folder; one module a driver. It records, and gives no verdict."""
