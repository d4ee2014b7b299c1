"""Games of tricks: each seat plays one card, and the best card takes them."""
