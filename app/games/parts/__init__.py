"""What several families share, each written once."""
