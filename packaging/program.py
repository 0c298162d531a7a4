"""Where the packaged program starts."""

import sys

if __name__ == "__main__":
    # A search's worker is this same program, started again. Other starts are spared the import.
    if any("multiprocessing" in argument for argument in sys.argv[1:]):
        from multiprocessing import freeze_support

        freeze_support()

    from game.cli import main

    if sys.platform == "linux":
        from game.base.shared_libraries import restore_system_libraries

        restore_system_libraries()
    elif sys.platform == "win32":
        from windows_console import run_with_streams

        sys.exit(run_with_streams(main))
    sys.exit(main())
