"""The recipe of the combination."""
