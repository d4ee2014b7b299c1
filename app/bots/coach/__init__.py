"""Why one move is better than another, in one sentence that is true of what the seat can see."""
