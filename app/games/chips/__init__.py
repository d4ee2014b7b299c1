"""Games scored in chips, which exist only inside a match."""
