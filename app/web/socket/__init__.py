"""A room's websocket."""
