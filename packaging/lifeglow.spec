"""What PyInstaller puts in the program. tools/package.py runs this."""

import sys
from pathlib import Path

HERE = Path(SPECPATH)
ROOT = HERE.parent
sys.path.insert(0, str(ROOT))

from game.base.version import __version__
from game.world.patterns.formats.registry import writable_extensions

IS_ONE_FILE = "--one-file" in sys.argv

OWN_MODULES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for path in (ROOT / "game").rglob("*.py")
    if "launch" not in path.relative_to(ROOT).parts
]
UNUSED_MODULES = """
    _hashlib _ssl ssl curses readline sqlite3 tkinter unittest pydoc setuptools pkg_resources
    numpy.f2py numpy.testing pygame.imageext pygame.pypm
    PIL._avif PIL.AvifImagePlugin PIL._imagingft PIL._imagingcms PIL._imagingtk PIL.ImageTk
""".split()
UNWANTED_FILES = (
    # Every Linux desktop has these, and its graphics drivers may need newer ones than the builder's.
    *("libstdc++.so", "libgcc_s.so"),
    # pygame's hook takes all its DLLs, those for picture files and MIDI too.
    *("sdl2_image", "portmidi"),
    *("libjpeg-62.dll", "libtiff-5.dll", "libtiff-6.dll", "libwebp-7.dll", "libwebpdemux-2.dll"),
    "freesansbold.ttf",  # This is pygame's default font, and the game brings its own.
)

analysis = Analysis(
    [str(HERE / "program.py")],
    pathex=[str(ROOT)],
    datas=[(str(ROOT / "assets"), "game/assets")],
    # numpy.random imports secrets from compiled code, and the game imports its features and formats by name.
    hiddenimports=["secrets", *OWN_MODULES],
    excludes=UNUSED_MODULES,
)
files = [
    entry
    for entry in analysis.binaries + analysis.datas
    if not Path(entry[0]).name.lower().startswith(UNWANTED_FILES)
]
code = [PYZ(analysis.pure), analysis.scripts]
icon = None if sys.platform == "linux" else str(ROOT / "assets" / "icon.png")

if IS_ONE_FILE:
    EXE(*code, files, name="lifeglow", console=False, icon=icon)
else:
    programs = [EXE(*code, exclude_binaries=True, name="lifeglow", console=False, icon=icon)]
    if sys.platform == "win32":
        programs.append(EXE(*code, exclude_binaries=True, name="lifeglow-console", console=True, icon=icon))
    folder = COLLECT(*programs, files, name="Lifeglow")
    if sys.platform == "darwin":
        patterns = {
            "CFBundleTypeName": "Life pattern",
            "CFBundleTypeRole": "Editor",
            "CFBundleTypeExtensions": [extension[1:] for extension in writable_extensions()],
            "LSHandlerRank": "Alternate",
        }
        BUNDLE(
            folder,
            name="Lifeglow.app",
            icon=icon,
            version=__version__,
            bundle_identifier="game.lifeglow.Lifeglow",
            info_plist={
                "CFBundleDocumentTypes": [patterns],
                "LSApplicationCategoryType": "public.app-category.simulation-games",
                "NSHighResolutionCapable": True,
            },
        )
