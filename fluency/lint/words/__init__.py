"""The vocabularies, a file for each topic. `lint/vocabulary.py` says how they are written."""
