"""Board files, as people save them."""
