"""Queries on clubs, their members, seasons and events."""
