"""The package keeps the shape that docs/architecture.rst describes."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter

from puzzle.cli import COMMANDS
from tests.support.helpers import ROOT

LAYERS = [
    *["board", "clock", "signals", "stages", "text", "sliding_puzzle", "game", "coach", "solver"],
    *["deal", "practice", "records", "classroom", "line_mode", "tui", "cli"],
]
SOURCES = {
    ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): text
    for file in (ROOT / "puzzle").rglob("*.py")
    if (text := file.read_text(encoding="utf-8"))
}


def imports_of(module):
    """Our modules that it imports, wherever the statement stands."""
    names = set()
    for node in ast.walk(ast.parse(SOURCES[module])):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            inner = [f"{node.module}.{alias.name}" for alias in node.names]
            names |= {name if name in SOURCES else node.module for name in inner}
    return names & SOURCES.keys()


def test_imports_point_down_the_list_of_layers():
    def height(module):
        return LAYERS.index(module.split(".")[1])

    for module in SOURCES.keys() - {"puzzle", "puzzle.__main__"}:
        for imported in imports_of(module) - {"puzzle"}:
            assert height(imported) <= height(module), f"{module} imports {imported}"


def test_no_modules_import_each_other_in_a_circle():
    """With a circle, two threads that import at once can crash."""
    graph = {module: imports_of(module) for module in SOURCES}
    assert set(TopologicalSorter(graph).static_order()) == set(SOURCES)


def test_no_command_imports_another():
    commands = {f"puzzle.cli.{name}" for name in [*COMMANDS, "play"]}
    assert not [module for module in commands if imports_of(module) & commands]


def test_only_the_listed_functions_have_lazy_imports():
    late = {
        function.name
        for source in SOURCES.values()
        for function in ast.walk(ast.parse(source))
        if isinstance(function, ast.FunctionDef)
        and any(isinstance(node, ast.Import | ast.ImportFrom) for node in ast.walk(function))
    }
    assert late == {
        "find_terminal",
        "load_search",
        "_run_full_screen",
        "_paint",
        "_install_entry",
        "data_folder",
        "share",
        "_copy_and_exit",
    }


def test_importing_the_games_command_brings_in_no_lazy_import():
    script = (
        "import sys; old = set(sys.modules); import puzzle.cli.play; print(*set(sys.modules) - old)"
    )
    imported = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "puzzle.tui.drawing.first_frame" in imported
    slow = {"colorama", "curses", "numpy", "pathlib", "platformdirs", "sqlite3", "threading"}
    assert not slow & set(imported)


def test_no_source_file_is_over_500_lines():
    assert not [module for module, source in SOURCES.items() if source.count("\n") > 500]
