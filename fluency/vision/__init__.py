"""Bytes to pixels to a `Verdict`."""
