"""The method that people use (method.py), and a coach who teaches it (advice.py).

Import nothing here: the screen and the solver's thread may enter this package at the same moment,
and would then wait for each other.
"""
