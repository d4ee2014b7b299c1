"""Clubs and their events. `model/` and `pairing/` are pure; the rest loads, steps and stores them."""
