"""The pages. Every module here that has a `router` is served."""
