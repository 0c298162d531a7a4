"""The command line's grammar. Parsing imports no numpy, so --help and mistakes are answered at once."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable, Sequence
from datetime import date
from typing import NoReturn

from ..base.counts import MAX_JOBS, parse_count
from ..base.errors import LifeglowError, quoted
from ..base.version import __version__
from ..features import game_names
from ..world.analysis.identify.effort import MAX_EXTRA_EFFORT

MIN_WINDOW_SIZE = (800, 600)
MAX_WINDOW_SIDE = 16_384

_SOURCE_HELP = (
    "a file, - for standard input, a library pattern's name, an apgcode (a shape's code, such as xs4_33), "
    "or soup (random squares)"
)
_PUZZLE_HELP = "a .toml file, a file with its text, or the title of a built-in puzzle, machine or lesson"
_OTHER_COMMANDS = """commands without a window (each has its own --help):
  lifeglow run SOURCE        step a pattern, report on it, write it out
  lifeglow identify SOURCE   say what a pattern is
  lifeglow census SOURCE     run a pattern until it settles, and count what is left
  lifeglow collide SOURCE    try a spaceship in every lane, or a catalyst in every place
  lifeglow daily             show today's puzzle
  lifeglow search --soups N  count what many random soups leave
  lifeglow homework PUZZLE   make a set of puzzles into a text to send, or a worksheet
  lifeglow mark PUZZLE FILE  judge pupils' results, and write a CSV
  lifeglow list patterns     show the pattern library
  lifeglow list rules        show the named rules
  lifeglow list lessons      show the lessons and challenges"""


class _Parser(ArgumentParser):
    """A parser that raises `LifeglowError` for a mistake, where argparse would print and exit."""

    def error(self, message: str) -> NoReturn:
        raise LifeglowError(f"{message.rstrip('.')}. See {self.prog} --help.")


class _RunParser(_Parser):
    def format_help(self) -> str:
        """Fill in the formats' extensions. That imports numpy, so it waits until the help is asked for."""
        from ..world.patterns.formats.registry import writable_extensions

        for action in self._actions:
            if action.dest == "out":
                extensions = ", ".join(writable_extensions())
                action.help = f"write {extensions}, .png or .gif; - is RLE on standard output"
        return super().format_help()


def parse_arguments(argv: Sequence[str]) -> Namespace:
    commands = {
        "run": _run_parser,
        "identify": _identify_parser,
        "census": _census_parser,
        "collide": _collide_parser,
        "daily": _daily_parser,
        "search": _search_parser,
        "list": _list_parser,
        "homework": _homework_parser,
        "mark": _mark_parser,
    }
    if argv and argv[0] in commands:
        return commands[argv[0]]().parse_args(argv[1:], Namespace(command=argv[0]))
    return _window_parser().parse_args(argv, Namespace(command="window"))


def _window_parser() -> ArgumentParser:
    parser = _Parser(
        "lifeglow",
        description="Play Conway's Life, and every rule like it, in a window.",
        epilog=_OTHER_COMMANDS,
        formatter_class=RawDescriptionHelpFormatter,
    )
    source_help = f"{_SOURCE_HELP}; or a lesson's .toml file"
    parser.add_argument("source", metavar="SOURCE", nargs="?", help=source_help)
    _add_world_options(parser)
    parser.add_argument("--speed", type=_whole_number(1, 60), metavar="1..60", help="generations a second")
    parser.add_argument(
        "--play", type=str.lower, choices=game_names(), help="open a game, with --seed if you like"
    )
    parser.add_argument("--window", type=_window_size, metavar="WxH", help="the window's size")
    parser.add_argument("--version", action="version", version=f"lifeglow {__version__}")
    return parser


def _run_parser() -> ArgumentParser:
    parser = _RunParser("lifeglow run", description="Step a pattern, report on it, write it out.")
    parser.add_argument("source", metavar="SOURCE", help=_SOURCE_HELP)
    parser.add_argument(
        "--gens", type=_count, default=0, metavar="N", help="generations to run: 1000, 1,000, 1e6 or 2^30"
    )
    _add_world_options(parser)
    parser.add_argument("--out", metavar="FILE")
    parser.add_argument("--json", action="store_true", help="report as JSON")
    return parser


def _identify_parser() -> ArgumentParser:
    parser = _analysis_parser("identify", "Say what a pattern is, by running it on its grid.")
    parser.add_argument(
        "--further",
        type=_whole_number(0, MAX_EXTRA_EFFORT),
        default=0,
        metavar="N",
        help=f"look further, from 0 to {MAX_EXTRA_EFFORT}: each is four times the work of the last",
    )
    return parser


def _census_parser() -> ArgumentParser:
    return _analysis_parser("census", "Run a pattern until it settles, and count what is left.")


def _collide_parser() -> ArgumentParser:
    parser = _analysis_parser("collide", "Try a piece against a pattern in every way, and list the results.")
    parser.add_argument(
        "--with",
        dest="piece",
        required=True,
        metavar="PATTERN",
        help="a spaceship for every lane and timing, or a still life or an oscillator for every place; "
        "give it as you would a SOURCE",
    )
    parser.add_argument("--want", metavar="NAME", help="list only results with this: a name or an apgcode")
    return parser


def _analysis_parser(command: str, description: str) -> ArgumentParser:
    parser = _Parser(f"lifeglow {command}", description=description)
    parser.add_argument("source", metavar="SOURCE", help=_SOURCE_HELP)
    _add_world_options(parser)
    parser.add_argument("--json", action="store_true", help="report as JSON")
    return parser


def _daily_parser() -> ArgumentParser:
    description = "Show a day's puzzle. lifeglow --play daily opens today's."
    parser = _Parser("lifeglow daily", description=description)
    parser.add_argument("--date", type=_date, metavar="YYYY-MM-DD", help="by default, today")
    parser.add_argument("--json", action="store_true", help="report as JSON")
    return parser


def _search_parser() -> ArgumentParser:
    parser = _Parser("lifeglow search", description="Count what many random soups leave.")
    parser.add_argument("--soups", type=_positive_count, required=True, metavar="N", help="how many to run")
    parser.add_argument("--rule", metavar="R", help="B36/S23, 23/36, or a name such as HighLife")
    parser.add_argument("--seed", type=_whole_number(0), metavar="S", help="the same seed, the same soups")
    kinds = ["still-life", "oscillator", "spaceship"]
    parser.add_argument(
        "--kind", choices=kinds, type=lambda text: text.replace(" ", "-"), help="list only these"
    )
    _add_symmetry_option(parser)
    _add_rules_option(parser)
    parser.add_argument(
        "--jobs", type=_whole_number(1, MAX_JOBS), metavar="J", help="processes; by default, one a core"
    )
    parser.add_argument("--json", action="store_true", help="report as JSON")
    return parser


def _list_parser() -> ArgumentParser:
    parser = _Parser("lifeglow list", description="Show what comes with the game.")
    parser.add_argument("what", choices=["patterns", "rules", "lessons"])
    parser.add_argument("--json", action="store_true", help="list as JSON")
    return parser


def _homework_parser() -> ArgumentParser:
    parser = _Parser("lifeglow homework", description="Make a set of puzzles and lessons into one homework.")
    parser.add_argument("puzzles", metavar="PUZZLE", nargs="+", help=_PUZZLE_HELP)
    parser.add_argument("--title", required=True, metavar="T", help="the title that pupils see")
    parser.add_argument(
        "--out",
        required=True,
        metavar="FILE",
        help=".txt is the text to send, .toml is the same as a file, and .html is a worksheet",
    )
    parser.add_argument("--answers", action="store_true", help="include the answers, in .html or .toml")
    _add_rules_option(parser)
    return parser


def _mark_parser() -> ArgumentParser:
    parser = _Parser("lifeglow mark", description="Judge pupils' results again, and list them.")
    parser.add_argument("homework", metavar="HOMEWORK", help=f"a homework or a single puzzle: {_PUZZLE_HELP}")
    parser.add_argument(
        "results", metavar="RESULTS", nargs="+", help="files or folders of results, or - for standard input"
    )
    parser.add_argument(
        "--class", dest="class_list", metavar="FILE", help="a class list, to see who is missing"
    )
    _add_rules_option(parser)
    parser.add_argument("--out", metavar="FILE.csv", help="write the table for a spreadsheet")
    parser.add_argument("--json", action="store_true", help="report as JSON")
    return parser


def _add_world_options(parser: ArgumentParser) -> None:
    parser.add_argument("--rule", metavar="R", help="B36/S23, 23/36, W0 to W255, or a name such as HighLife")
    parser.add_argument(
        "--grid",
        metavar="G",
        help="64x36 wraps round; 64x36:walls has dead edges; plane is endless; also 64x36:klein, "
        "64x36:cross, 36x36:sphere, 64x36:shift+5, and infx36, which is endless one way",
    )
    parser.add_argument("--density", type=_fraction, metavar="D", help="the share of a soup that is alive")
    parser.add_argument("--seed", type=_whole_number(0), metavar="S", help="the same seed, the same soup")
    _add_symmetry_option(parser)
    _add_rules_option(parser)


def _add_symmetry_option(parser: ArgumentParser) -> None:
    parser.add_argument("--symmetry", metavar="NAME", help="of a soup, as Catagolue has it: C1, D2_+1, D8_4")


def _add_rules_option(parser: ArgumentParser) -> None:
    parser.add_argument("--rules", metavar="FOLDER", help="one more folder in which to look for .rule files")


def _whole_number(minimum: int, maximum: int | None = None) -> Callable[[str], int]:
    """Return an argparse type that accepts a whole number in this range."""

    def read(text: str) -> int:
        if re.fullmatch(r"\s*[0-9]{1,100}\s*", text):
            number = int(text)
            if number >= minimum and (maximum is None or number <= maximum):
                return number
        limits = f"of {minimum} or more" if maximum is None else f"from {minimum} to {maximum}"
        raise ArgumentTypeError(f"{quoted(text)} is not a whole number {limits}")

    return read


def _count(text: str) -> int:
    try:
        return parse_count(text)
    except LifeglowError as error:
        raise ArgumentTypeError(str(error)) from None


def _positive_count(text: str) -> int:
    if count := _count(text):
        return count
    raise ArgumentTypeError(f"{quoted(text)} is not a whole number of 1 or more")


def _date(text: str) -> date:
    if not re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", text.strip()):
        raise ArgumentTypeError(f"{quoted(text)} is not a date written YYYY-MM-DD, such as 2027-03-01")
    try:
        return date.fromisoformat(text.strip())
    except ValueError as error:
        raise ArgumentTypeError(f"{quoted(text)} is not in the calendar: {error}") from None


def _fraction(text: str) -> float:
    if re.fullmatch(r"[0-9]*\.?[0-9]+", text) and float(text) <= 1:
        return float(text)
    raise ArgumentTypeError(f"{quoted(text)} is not a number from 0 to 1, such as 0.25")


def _window_size(text: str) -> tuple[int, int]:
    min_width, min_height = MIN_WINDOW_SIZE
    if match := re.fullmatch(r"([0-9]{1,9})[xX×]([0-9]{1,9})", text):
        width, height = int(match[1]), int(match[2])
        if width >= min_width and height >= min_height and max(width, height) <= MAX_WINDOW_SIDE:
            return width, height
    raise ArgumentTypeError(
        f"{quoted(text)} is not a size from {min_width}x{min_height} to {MAX_WINDOW_SIDE}x{MAX_WINDOW_SIDE}"
    )
