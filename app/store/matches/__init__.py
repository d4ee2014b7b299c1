"""Stored matches: writing them down, reading them back, who may see them, and what they add up to."""
