"""What the pages of clubs and events are drawn from."""
