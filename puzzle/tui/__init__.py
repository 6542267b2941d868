"""The full screen. Start with app.py, which follows a key to the screen and to the disk."""
