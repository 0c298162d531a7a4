"""The manual's links lead somewhere, and each of its pictures can be remade."""

import re

import pytest

from tests import ROOT
from tools.screenshots import ANIMATION, PICTURES, SCENES

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)


def anchors(page):
    """Return the anchors that GitHub gives the page's headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """Yield the file and the anchor of each link or picture that stays inside the project."""
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
        file, _, anchor = target.partition("#")
        yield (page.parent / file).resolve() if file else page, anchor


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_and_picture_resolves(page):
    broken = [
        (file, anchor)
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_the_readme_links_to_every_page():
    assert set(ROOT.glob("docs/**/*.md")) <= {file for file, _ in links(ROOT / "README.md")}


def test_every_picture_has_a_scene_and_is_shown():
    made = {PICTURES / f"{name}.png" for name in SCENES} | {PICTURES / f"{ANIMATION}.gif"}
    shown = {file for page in PAGES for file, _ in links(page) if file.suffix in (".png", ".gif")}
    assert made == shown == set(PICTURES.iterdir())


def test_the_pages_that_comments_name_exist():
    sources = [*ROOT.glob("assets/**/*.toml")]
    sources += [
        file for folder in ("game", "lifeglow", "tools", "tests") for file in ROOT.glob(f"{folder}/**/*.py")
    ]
    named = {
        (source.name, page)
        for source in sources
        if not source.is_relative_to(ROOT / "tests/release")
        for page in re.findall(r"docs/[\w/-]+\.md", source.read_text("utf-8"))
    }
    assert {(source, page) for source, page in named if not (ROOT / page).exists()} == set()
