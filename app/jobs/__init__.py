"""Work that a process does by itself, outside any request."""
