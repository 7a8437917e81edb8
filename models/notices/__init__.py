"""The recipe of the text model."""
