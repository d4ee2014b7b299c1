"""Messages, errors and limits: what every other package may import."""
