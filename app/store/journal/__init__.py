"""The journals of rooms: reading their entries, and committing new ones."""
