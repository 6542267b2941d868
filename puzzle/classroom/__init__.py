"""For teachers: files of boards, and the marking of answers."""
