"""Each format has one renderer, which draws on the one `Report` and computes no score."""
