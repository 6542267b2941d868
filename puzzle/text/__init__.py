"""Boards, moves and sentences as text, and the streams that carry them."""
