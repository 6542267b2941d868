"""The real terminal: curses draws the frames, and raw input becomes events."""
