"""An event as a value, and the pure functions that change it and score it."""
