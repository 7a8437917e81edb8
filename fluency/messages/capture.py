"""Capturing, and writing a first plan."""

from fluency.messages import Texts

TEXTS: Texts = {}
