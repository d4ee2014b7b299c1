"""Matches written down, and the referee that plays them again."""
