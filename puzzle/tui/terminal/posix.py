"""Terminals on Linux and macOS. Curses leaks unknown sequences as letters, so we read the bytes."""

import codecs
import curses
import os
import signal
import struct
import sys
import termios
from contextlib import ExitStack, suppress
from select import select

from puzzle.tui.drawing.frame import Frame
from puzzle.tui.terminal.base import LONGEST_BURST, Terminal, draws_half_blocks
from puzzle.tui.terminal.keys import ALT_SECONDS, ESC, RESIZE, SUSPEND, Decoder, Event

assert sys.platform != "win32"

CLICKS, MOTIONS, WIDE_WINDOWS, PASTE_MARKERS = 1000, 1003, 1006, 2004  # what xterm can report
OWN_GROUP = 0  # as os.kill names it
INPUT_MODES, LOCAL_MODES, CONTROL_KEYS = 0, 3, 6  # in the list from termios.tcgetattr

# Over ssh, the host may lack the terminfo entry of a terminal that understands xterm's.
STAND_IN = "xterm-256color"
SCREEN_STAND_IN = "screen-256color"  # Unlike xterm, GNU screen does not erase in the set colour.
LIKE_XTERM = "xterm tmux screen rxvt color direct alacritty contour foot ghostty kitty rio wezterm"

SYSTEM_FOLDERS = ["/etc/terminfo", "/lib/terminfo", "/usr/share/terminfo"]
# The layout of a compiled entry is in the manual page term(5).
HEADER = struct.Struct("<6h")
OLD_FORMAT = b"\x1a\x01"  # The only format that ncurses reads before version 6.1.
REP = 121  # the index of `rep` among an entry's strings
ABSENT = b"\xff\xff"


class PosixTerminal(Terminal):
    def __init__(self) -> None:
        super().__init__()
        self.terminfo_files = choose_entry()
        self.unicode = draws_half_blocks()
        self.reports: list[int] = []  # the kinds of report that are switched on
        self.suspend_key: str | None = None  # Ctrl-Z, unless stty has changed it
        self.decoder = Decoder()
        self.utf8 = codecs.getincrementaldecoder("utf-8")("surrogateescape")

    def open(self) -> None:
        with self.terminfo_files:
            super().open()

    def take_over(self) -> None:
        super().take_over()
        self.window.leaveok(True)  # The cursor is hidden, so it need not be put back.
        self.window.idcok(False)  # Or a sliding tile would push the panel's words along.
        with suppress(termios.error):  # The window may be gone.
            self._claim_control_keys()
        self._ask_for_reports()

    def _claim_control_keys(self) -> None:
        """Have Ctrl-S, Ctrl-Y and Ctrl-Z arrive as keys. Curses undoes this when it hands back.

        Ctrl-S would freeze the picture while keys still slid. Ctrl-Z would stop a parent such as
        make at once, and the shell would then take the terminal before we had restored it.
        On macOS, Ctrl-Y (VDSUSP) suspends as Ctrl-Z does, but only while IEXTEN is set.
        """
        modes = termios.tcgetattr(sys.stdin)
        modes[INPUT_MODES] &= ~termios.IXON
        modes[LOCAL_MODES] &= ~termios.IEXTEN
        control_keys = modes[CONTROL_KEYS]
        disabled = bytes([os.fpathconf(sys.stdin.fileno(), "PC_VDISABLE")])
        if control_keys[termios.VSUSP] != disabled:
            self.suspend_key = control_keys[termios.VSUSP].decode("latin-1")
            control_keys[termios.VSUSP] = disabled
        termios.tcsetattr(sys.stdin, termios.TCSANOW, modes)

    def hand_back(self) -> None:
        self._switch_reports([])
        super().hand_back()

    def _ask_for_reports(self) -> None:
        motions = [MOTIONS] if self.settings.hover else []
        self._switch_reports([CLICKS, *motions, WIDE_WINDOWS, PASTE_MARKERS])

    def _switch_reports(self, wanted: list[int]) -> None:
        """Switch every report off first, since in xterm, switching MOTIONS off ends CLICKS too."""
        if wanted != self.reports:
            switches = [f"{mode}l" for mode in self.reports] + [f"{mode}h" for mode in wanted]
            self.reports = wanted
            with suppress(OSError):  # The window may be gone.
                os.write(1, "".join(f"\x1b[?{switch}" for switch in switches).encode())

    def suspend(self, whole_group: bool) -> None:
        # If a parent has stopped first, the shell has the terminal, and SIGTTOU would stop us
        # in the middle of handing it back.
        handler = signal.signal(signal.SIGTTOU, signal.SIG_IGN)
        self.hand_back()
        signal.signal(signal.SIGTTOU, handler)

        handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.kill(OWN_GROUP if whole_group else os.getpid(), signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, handler)
        self.window.refresh()
        self.take_over()

    def send(self, frame: Frame) -> None:
        """Send one row of tiles at a time, so that ncurses never sees a line move between rows.

        Ncurses compares lines by their characters, and large tiles are nearly all spaces. When the
        * went down a row, ncurses would scroll half the board after it, and then repaint that half.
        """
        for rows in dict.fromkeys(rows for rows, _ in frame.cells):
            self.window.untouchwin()
            # Any refresh may take in a smaller window, which lacks these rows. Curses then
            # reports the resize as a key, so a frame of the right size follows.
            with suppress(curses.error):
                self.window.touchline(rows.start, len(rows))
            self.window.refresh()
        self.window.touchwin()
        self.window.refresh()

    def read_input(self, milliseconds: int) -> list[Event]:
        self._ask_for_reports()  # The player may have turned hover on or off.
        codes = self._read_codes(milliseconds)
        arrival = self.now()
        if codes[-1:] == [ord(ESC)]:  # Esc leaves a screen, so wait in case an arrow follows.
            codes += self._read_codes(round(ALT_SECONDS * 1000))
        if not codes and select([sys.stdin], [], [], 0)[0] and not (codes := self._read_codes(0)):
            raise SystemExit(1)  # Input is ready, yet reads bring nothing: the window has closed.
        events: list[Event] = []
        if curses.KEY_RESIZE in codes:
            self.window.clear()  # A window that shrank and grew back has lost part of its picture.
            events.append(RESIZE)
        if text := self.utf8.decode(bytes(code for code in codes if code < 256)):
            events += self.decoder.feed(text, arrival)
        return [SUSPEND if event == self.suspend_key else event for event in events]

    def _read_codes(self, milliseconds: int) -> list[int]:
        codes: list[int] = []
        self.window.timeout(milliseconds)
        # Not get_wch, which swallows the letters after an invalid byte.
        while len(codes) < LONGEST_BURST and (code := self.window.getch()) >= 0:
            codes.append(code)
            self.window.timeout(0)
        return codes


def choose_entry() -> ExitStack:
    """Set the environment up for `curses.initscr`, or raise OSError if no entry will do.

    Close the result after `initscr`, to remove any temporary files.
    """
    own = os.environ.get("TERM", "")
    is_like_xterm = any(word in own for word in LIKE_XTERM.split())
    stand_in = SCREEN_STAND_IN if own.startswith("screen") else STAND_IN
    with ExitStack() as temporary:
        for name in (own, stand_in) if is_like_xterm else (own,):
            # The copy comes before `setupterm`, as ncurses 5.9 keeps the first folder that it sees.
            if entry := _without_rep(_read_old_format(name)):
                with suppress(OSError):  # On a full disk, use the entry unmended.
                    _install_entry(name, entry, temporary)
            with suppress(curses.error):
                curses.setupterm(name or "unknown")
                if curses.tigetstr("cup"):
                    os.environ["TERM"] = name
                    return temporary.pop_all()
    cure = f"if it is like xterm, set TERM={STAND_IN}"
    raise OSError(f"curses cannot draw on this terminal (TERM={own}); {cure}")


def _read_old_format(name: str) -> bytes:
    """Return the compiled entry that an old ncurses would find, or b""."""
    folders = [
        os.environ.get("TERMINFO"),
        os.path.expanduser("~/.terminfo"),
        *os.environ.get("TERMINFO_DIRS", "").split(":"),
        *SYSTEM_FOLDERS,
    ]
    for folder in filter(None, folders):
        for path in _paths_in(folder, name):
            with suppress(OSError), open(path, "rb") as file:
                if (entry := file.read()).startswith(OLD_FORMAT):
                    return entry
    return b""


def _without_rep(entry: bytes) -> bytes | None:
    """A copy of the entry without `rep`, or None if the entry has no `rep`.

    `rep` repeats a character. Before version 6.1, which macOS still lacks, ncurses gives `rep`
    only the character's low byte, and so corrupts every run of a box or block character.
    """
    if len(entry) < HEADER.size:
        return None
    _, name_bytes, flags, numbers, strings, _ = HEADER.unpack_from(entry)
    end_of_flags = HEADER.size + name_bytes + flags
    # After padding to an even offset, each number takes two bytes, and so does each string.
    offset = end_of_flags + end_of_flags % 2 + 2 * numbers + 2 * REP
    if strings <= REP or entry[offset : offset + 2] == ABSENT:
        return None
    return entry[:offset] + ABSENT + entry[offset + 2 :]


def _install_entry(name: str, entry: bytes, temporary: ExitStack) -> None:
    """Write the entry to a temporary folder, and have ncurses look there first."""
    from tempfile import TemporaryDirectory  # lazy: slow to import, and rarely needed

    folder = temporary.enter_context(TemporaryDirectory(prefix="puzzle-"))
    for path in _paths_in(folder, name):
        os.mkdir(os.path.dirname(path))
        with open(path, "wb") as file:
            file.write(entry)
    os.environ["TERMINFO"] = folder


def _paths_in(folder: str, name: str) -> list[str]:
    """Return an entry's paths. Its folder is its first letter, in hexadecimal on macOS."""
    if not name or "/" in name:
        return []
    return [os.path.join(folder, group, name) for group in (name[0], f"{ord(name[0]):x}")]
