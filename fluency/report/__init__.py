"""One renderer a format, each drawn from the one `Report`."""
