"""The JSON interface. Every module here has a `router`."""
