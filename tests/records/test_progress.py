"""What a player has learnt is stored with the games."""

from tests.support.helpers import (
    SOLVED_3,
    execute,
    learners_session,
    locked,
    new_game,
    stored_milestones,
)


def test_looking_creates_no_file(database):
    assert stored_milestones() == set() and not database.parent.exists()


def test_two_windows_lose_nothing_of_each_other():
    one, other = learners_session(), learners_session()
    one.progress.note_passed(1)
    other.progress.note_shown("walk")
    assert one.close() == other.close() == []
    assert stored_milestones() == {"lesson 1 passed", "walk shown"}


def test_it_waits_for_a_lock_to_end(database):
    session = learners_session()
    session.progress.note_passed(1)
    session.save()
    with locked(database):
        session.progress.note_passed(2)
        session.save()
        assert "locked" in str(session.error)
    session.close()
    assert stored_milestones() == {"lesson 1 passed", "lesson 2 passed"}


def test_a_row_that_makes_no_sense_does_no_harm(database):
    session = learners_session()
    session.progress.note_passed(1)
    session.close()
    execute(database, "INSERT INTO progress VALUES (x'ff00'), (7)")
    session = learners_session()
    session.progress.note_passed(2)
    session.close()
    assert session.error is None and session.progress.has_passed(1)


def test_it_is_written_again_into_the_file_that_follows_a_damaged_one(database):
    session = learners_session()
    session.progress.note_passed(1)
    session.close()
    database.write_bytes(b"?" * 9000)
    session.queue(new_game(SOLVED_3, "r"))
    session.close()
    assert "damaged" in str(session.damage) and stored_milestones() == {"lesson 1 passed"}
