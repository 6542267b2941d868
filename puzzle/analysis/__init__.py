"""What a finished game can teach, as plain data."""
