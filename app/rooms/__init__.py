"""Live rooms. A room is its journal; what is in memory is only a cache of it."""
