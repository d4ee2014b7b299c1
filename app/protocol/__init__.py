"""The typed shapes that cross a boundary: a socket, the journal, the bus, the store."""
