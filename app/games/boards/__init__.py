"""Games on a board, for two, with nothing hidden."""
