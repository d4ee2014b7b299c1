"""The queries for running a site."""
