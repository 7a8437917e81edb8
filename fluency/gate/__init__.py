"""Scores, a baseline and waivers to passed, failed or incomplete, with reasons."""
