"""Who meets whom. These functions know entrants only as numbers."""
