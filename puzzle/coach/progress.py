"""What a player has learnt, from game to game."""


class Progress:
    """It is a set of milestones, which only grows. So two windows can merge theirs at any time.

    A topic is a Step's. The milestones' wording is stored, and so belongs to the file's format.
    """

    def __init__(self, *known_topics: str) -> None:
        self.milestones: set[str] = set()
        for topic in known_topics:
            self.note_known(topic)

    def knows(self, topic: str) -> bool:
        return f"{topic} known" in self.milestones

    def note_known(self, topic: str) -> None:
        self.milestones.add(f"{topic} known")

    def note_shown(self, topic: str) -> None:
        """A topic counts as known once it has been shown twice."""
        if f"{topic} shown" in self.milestones:
            self.note_known(topic)
        self.milestones.add(f"{topic} shown")

    def has_passed(self, lesson: int) -> bool:
        return f"lesson {lesson} passed" in self.milestones

    def note_passed(self, lesson: int) -> None:
        self.milestones.add(f"lesson {lesson} passed")
