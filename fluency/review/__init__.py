"""People confirm or correct verdicts; their answers become labelled sets and agreement figures."""
