"""Games of beating cards, other than Durak."""
