"""The method that people use (method.py), and a coach who teaches it (coach.py)."""
