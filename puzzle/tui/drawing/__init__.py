"""Makes frames: the board as pixels, and the words in a panel. Nothing here touches a terminal."""
