"""Games of matching and shedding."""
