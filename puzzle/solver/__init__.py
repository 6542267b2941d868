"""Shortest solutions.

The idea is to find some solution fast, and then to ask for a shorter one, again and again
(strategies.py). When a complete search (search.py) finds none, the last one is proven shortest.
Lower bounds on the moves that are left (estimates.py) let that search skip nearly every board.
A board too large for good bounds is searched from the shortest possible length upwards instead,
which gives a proof only near the goal.

A single stage is small enough for a plain search of its own (stage_search.py).

For a player, every answer goes into a cache of routes (solver.py, routes.py). On the full screen,
a thread does the work (background.py), and the screen looks its board up in that cache.
"""
