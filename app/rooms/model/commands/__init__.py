"""What each command does to a room, or why it is refused. docs/seats.md has these rules in words."""
