"""Games for all ages: luck, memory and quick hands."""
