"""For teachers: files of boards, and sheets of answers."""
