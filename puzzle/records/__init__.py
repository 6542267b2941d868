"""The player's games on disk, and the figures that come from them."""
