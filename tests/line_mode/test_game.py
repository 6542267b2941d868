"""Line mode."""

import re
import subprocess
from itertools import pairwise

import pytest

from tests.support.helpers import LL_WINS, PUZZLE, ROOT, SOLVED_3, run, run_process

DIALOGUE = """\
I have generated a random puzzle for you to solve:
+---+---+
| 1 | 2 |
+---+---+
|   | 3 |
+---+---+
Enter command: N
Wrong command!
Enter command: u
Invalid move!
Enter command:\x20
Enter command: l2
Invalid move!
Enter command: undo
Nothing to undo.
Enter command: hint
Hint: slide 3 left. 1 move to go.
Enter command: d
+---+---+
|   | 2 |
+---+---+
| 1 | 3 |
+---+---+
Enter command: Up left
+---+---+
| 1 | 2 |
+---+---+
| 3 |   |
+---+---+
Solved in 3 moves!
Par 1: 2 over
Enter command: UNDO
+---+---+
| 1 | 2 |
+---+---+
|   | 3 |
+---+---+
Enter command:  quit
Bye!
"""


def test_the_whole_dialogue(tmp_path):
    typed = "\n".join(re.findall("Enter command: (.*)", DIALOGUE)) + "\nl\n"
    result = run("--board", "1 2/0 3", stdin=typed)
    assert (result.returncode, result.stdout, result.stderr) == (0, DIALOGUE, "")
    assert not (tmp_path / "data").exists()


def test_the_sample_run():
    board = "13 15 7 5/9 6 14 8/1 2 4 12/11 0 10 3"
    result = run_process("--board", board, stdin="N\nu\nd\nL\nD\nd\nd\nl\nq\n")
    assert result.stdout == (ROOT / "tests" / "sample-run.txt").read_text()


def test_a_solved_board_takes_a_move_to_win_and_play_goes_on():
    assert "Solved" not in run("--board", SOLVED_3, stdin="\nu\n").stdout
    output = run("--board", SOLVED_3, stdin="r\nl\nrl\n").stdout
    assert re.findall(r"Solved in (\d)", output) == ["2", "4"]


def test_single_letters_other_than_moves_are_wrong_commands():
    assert run(stdin="h\nz\ne\nb\nx\n,\n[]\n \n").stdout.count("Wrong command!") == 7


def test_help_names_every_word():
    for word in ("help", "?"):
        text = run("--spoken", stdin=word).stdout.split("Enter command")[1]
        assert all(name in text for name in ("order", "board", "undo", "hint", "coach", "quit"))


def test_spoken_reads_the_board_and_answers_a_move_in_one_line():
    output = run("--board", LL_WINS, "--spoken", stdin="l\nboard\nundo\n").stdout
    assert output.split("solve:\n")[1] == (
        "Row 1: 1, 2, 3.\nRow 2: 4, 5, 6.\nRow 3: blank, 7, 8.\n"
        "Enter command: l\n7 left. Blank in row 3, column 2.\n"
        "Enter command: board\nRow 1: 1, 2, 3.\nRow 2: 4, 5, 6.\nRow 3: 7, blank, 8.\n"
        "Enter command: undo\nUndone: 7 right. Blank in row 3, column 1.\nEnter command: \nBye!\n"
    )


def test_a_whole_game_is_won_by_ear():
    pipes = dict.fromkeys(["stdin", "stdout"], subprocess.PIPE)
    heard = []
    with subprocess.Popen([*PUZZLE, "--spoken", "--seed", "1"], text=True, **pipes) as game:
        print("coach", file=game.stdin, flush=True)
        while not (line := game.stdout.readline()).startswith("Solved"):
            heard.append(line)
            if move := re.fullmatch(r"Slide (\d+) \w+\.\n", line):
                print(move[1], file=game.stdin, flush=True)
            assert line and len(heard) < 500
        game.stdin.close()
        game.stdout.read()
    aims = [line for line in heard if re.match(r"(Solving.*|Finishing): ", line)]
    assert aims[0] == "Solving row 1: Bring 1 home, to the top left corner.\n"
    assert len(aims) > 4 and all(aim != next_aim for aim, next_aim in pairwise(aims))
    assert "+" not in "".join(heard)


def test_the_coach_can_start_on_and_be_turned_off():
    output = run("--board", LL_WINS, "--coach", stdin="coach\nl\n").stdout
    assert output.count("Slide") == 1 and "The coach is off." in output


def test_invert_names_the_blanks_move():
    output = run("--board", LL_WINS, "--plain", "--invert", stdin="l\nhint\nr2\n").stdout
    assert "Invalid move!" in output and "Solved in 2 moves!" in output
    assert "Hint: slide 7 left. 2 moves to go. Press Right." in output


@pytest.mark.parametrize("flags, said", [(["--keys", "wasd"], "UDLR"), (["--hover"], "no pointer")])
def test_a_flag_for_the_full_screen_is_not_ignored_in_silence(flags, said):
    result = run("--board", LL_WINS, "--plain", *flags, stdin="ll")
    assert said in result.stderr and result.stderr.count("\n") == 1 and "Solved" in result.stdout


def test_a_scramble_is_a_board():
    assert "Row 2: 4, 5, 6.\nRow 3: blank, 7, 8." in run("--spoken", "--board", "R2").stdout


def test_a_letter_of_another_alphabet_says_why_it_is_wrong():
    assert "Wrong command!\nThe letter keys need a Latin layout.\n" in run(stdin="\u0434").stdout
    assert "Latin" not in run(stdin="x\n\u00e9").stdout
