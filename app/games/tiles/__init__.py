"""Games that are played with mahjong tiles."""
