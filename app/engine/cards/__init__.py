"""The card-table kind of game: cards in zones, and who sees each."""
