"""Opens what the command line asked for, beyond the pattern that `start_up` has loaded."""

from .session.startup import LaunchOptions
from .ui.shell import Shell


def open_requested(shell: Shell, options: LaunchOptions) -> None:
    _apply_pattern_comments(shell, options)
    if options.activity:
        from .learn.homework.opening import open_toml_file

        open_toml_file(shell, options.activity)
    if options.open_as_dropped:
        from .ui.files.actions import FileActions

        FileActions(shell).open_file(options.open_as_dropped)
    if options.game:
        from .arcade.games import open_game

        open_game(shell, options.game, options.seed)
    if options.path:
        from .ui.files.places import remember_file

        remember_file(shell, options.path)


def _apply_pattern_comments(shell: Shell, options: LaunchOptions) -> None:
    """Apply the comments of a pattern named on the command line, unless a restored tab has it open."""
    board = shell.own_board
    if options.pattern and options.pattern.comments and board.tab and not board.tab.autosave_path:
        board.script.apply(board.session.document, keeps_speed=options.speed is not None)
        if board.notices.current is None:
            shell.announce_opened(f"Opened {options.path.name if options.path else 'the pattern'}.")
