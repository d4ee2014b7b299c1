"""What every HTTP route shares: the caller, guards, errors and rendering."""
