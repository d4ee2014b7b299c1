"""Real servers, databases and clients for tests."""
