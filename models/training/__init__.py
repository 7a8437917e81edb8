"""Rebuilds the classifier from a seed: `python -m models.training`."""
