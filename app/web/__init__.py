"""Routes, pages and the socket: parse, call, render."""
