"""The shell around the model: it loads, steps, commits and sends."""
