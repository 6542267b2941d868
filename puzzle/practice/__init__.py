"""What a game can teach its player, apart from how a front end shows it."""
