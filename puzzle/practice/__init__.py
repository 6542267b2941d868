"""Sources of games, and the review of a game. Nothing here knows about a front end."""
