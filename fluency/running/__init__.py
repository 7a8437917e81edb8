"""Running a mini-program's cases in the simulator: making a plan, playing it, holding the conversation, saving it."""
