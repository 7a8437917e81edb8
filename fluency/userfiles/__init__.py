"""Users' structured files. Each format is read to a `Document`, and `validate` checks any of them against its shape."""
