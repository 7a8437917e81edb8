"""The recipe of the reader's models."""
