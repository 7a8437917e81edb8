"""Reading screen recordings: their pictures, where those change, and the timeline that they make."""
