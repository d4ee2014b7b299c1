"""Durak and its closest relatives."""
