"""Shortest solutions.

The idea is to find some solution fast, and then to ask for a shorter one, again and again
(strategies.py). When a complete search (search.py) finds none, the last one is proven shortest.
Lower bounds on the moves that are left (estimates.py) let that search skip nearly every board.
Every answer goes into a cache of routes (routes.py), which is where a hint is looked up.
"""
