"""People's answers have one store, from which the labelled sets, corrections and judgements follow."""
