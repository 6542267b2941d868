"""The player's games on disk, and the figures that come from them.

This is how a move gets saved. Before each frame, every screen calls `Session.sync`
(session.py). If the game in hand has changed, it joins the queue of saves (save_queue.py), which
hands it to the store (store.py). In one transaction (database.py), the store checks that the row
is still ours, asks whether the game is ranked (ranking.py), and writes what is new (writing.py).
"""
