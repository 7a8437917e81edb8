"""People's answers: the one store, and the sets, corrections and judgements that follow from it."""
