"""Chooses the terminfo entry that ncurses draws by, on Linux and macOS."""

import curses
import os
import struct
from contextlib import ExitStack, suppress

# Over ssh, the host may lack the terminfo entry of a terminal that understands xterm's.
STAND_IN = "xterm-256color"
LIKE_XTERM = "xterm tmux screen rxvt color direct alacritty contour foot ghostty kitty rio wezterm"

SYSTEM_FOLDERS = ["/etc/terminfo", "/lib/terminfo", "/usr/share/terminfo"]
# The layout of a compiled entry is in the manual page term(5).
HEADER = struct.Struct("<6h")
OLD_FORMAT = b"\x1a\x01"  # The only format that ncurses reads before version 6.1.
REP = 121  # the index of `rep` among an entry's strings
ABSENT = b"\xff\xff"


def choose_entry() -> ExitStack:
    """Set the environment up for `curses.initscr`, or raise OSError if no entry will do.

    Close the result after `initscr`, to remove any temporary files.
    """
    own = os.environ.get("TERM", "")
    is_like_xterm = any(word in own for word in LIKE_XTERM.split())
    with ExitStack() as temporary:
        for name in (own, STAND_IN) if is_like_xterm else (own,):
            # The copy comes before `setupterm`, as ncurses 5.9 keeps the first folder that it sees.
            if entry := _without_rep(_read_old_format(name)):
                with suppress(OSError):  # With a full disk, the entry has to do as it is.
                    _install_entry(name, entry, temporary)
            with suppress(curses.error):
                curses.setupterm(name or "unknown")
                if curses.tigetstr("cup"):
                    os.environ["TERM"] = name
                    return temporary.pop_all()
    cure = f"if it is like xterm, set TERM={STAND_IN}"
    raise OSError(f"curses cannot draw on this terminal (TERM={own}); {cure}")


def _read_old_format(name: str) -> bytes:
    """The compiled entry that an old ncurses would find, or no bytes."""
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
    from tempfile import TemporaryDirectory  # It is slow to import, and most terminals need none.

    folder = temporary.enter_context(TemporaryDirectory(prefix="puzzle-"))
    for path in _paths_in(folder, name):
        os.mkdir(os.path.dirname(path))
        with open(path, "wb") as file:
            file.write(entry)
    os.environ["TERMINFO"] = folder


def _paths_in(folder: str, name: str) -> list[str]:
    """Entries are filed by their first letter, which macOS writes in hexadecimal."""
    if not name or "/" in name:
        return []
    return [os.path.join(folder, group, name) for group in (name[0], f"{ord(name[0]):x}")]
