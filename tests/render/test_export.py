import numpy as np
import pytest
from PIL import Image, ImageSequence

from game.cli import main
from game.render.export import animation as export
from game.render.export.image_files import save_gif
from game.render.export.pictures import export_gif, export_png
from game.render.pixels.palette import NIGHT
from game.render.pixels.zoomed_out import paint_density
from game.world.patterns.files import parse_pattern


def world(rule, cells):
    return parse_pattern(f"x = 3, y = 3, rule = {rule}\n{cells}".encode(), "it").snapshot()


def frames_of(path):
    with Image.open(path) as image:
        return [np.asarray(frame.convert("RGB")).astype(int) for frame in ImageSequence.Iterator(image)]


def lit(frame, across):
    size = frame.shape[1] // across
    return frame[size // 2 :: size, size // 2 :: size].max(axis=2) > 170


def test_a_png_shows_squares_by_age(tmp_path):
    export_png(tmp_path / "a.png", world("Life:T16,16", "$3o!"), generations=51)
    (picture,) = frames_of(tmp_path / "a.png")
    assert np.argwhere(lit(picture, 16)).tolist() == [[7, 8], [8, 8], [9, 8]]
    assert (tuple(picture[510, 510]), tuple(picture[450, 510])) == (NIGHT.old, NIGHT.newborn)


def test_lone_squares_show_from_far_off(tmp_path):
    export_png(tmp_path / "a.png", world("Life", "o999999999$999999999bo!"))
    assert np.count_nonzero(frames_of(tmp_path / "a.png")[0].max(axis=2) > 170) == 2


def test_a_gif_can_be_written_from_any_frames(tmp_path):
    red, blue = 0xFFFF0000, 0xFF0000FF
    frames = (np.full((4, 6), colour, np.uint32) for colour in (red, blue, red))
    save_gif(tmp_path / "a.gif", frames, 50, [np.array([[blue]], np.uint32)])
    colours = [np.unique(frame.reshape(-1, 3), axis=0).tolist() for frame in frames_of(tmp_path / "a.gif")]
    assert colours == [[[255, 0, 0]], [[0, 0, 255]], [[255, 0, 0]]]


def test_denser_is_brighter():
    green = paint_density(np.arange(256, dtype=np.uint8)[None], NIGHT)[0].astype(int) >> 8 & 255
    assert green[0] == NIGHT.background[1] and green[1] > 80 and (np.diff(green) >= 0).all()


def test_a_gif_is_one_period_long_and_matches_the_world(tmp_path):
    export_gif(tmp_path / "a.gif", world("Life:T16,16", "2o$2o3b3o!"), 100, speed=10)
    with Image.open(tmp_path / "a.gif") as image:
        assert (image.n_frames, image.info["loop"], image.info["duration"]) == (2, 0, 100)
    for step, frame in enumerate(frames_of(tmp_path / "a.gif")):
        export_png(tmp_path / "a.png", world("Life:T16,16", "2o$2o3b3o!"), 40 + step)
        assert np.abs(frame - frames_of(tmp_path / "a.png")[0]).max() < 24


def test_a_long_run_takes_strides(tmp_path, monkeypatch):
    monkeypatch.setattr(export, "MAX_FRAMES", 5)
    export_gif(tmp_path / "a.gif", world("Life", "bo$2bo$3o!"), 40)
    corners = [np.argwhere(lit(frame, 17)).min(axis=0).tolist() for frame in frames_of(tmp_path / "a.gif")]
    assert corners == [[n, n] for n in range(2, 13, 2)]


@pytest.mark.parametrize("grid", ["T40,10", "T2000,200"])
def test_births_from_nothing_do_not_strobe(grid, tmp_path):
    export_gif(tmp_path / "a.gif", world(f"B0/S:{grid}", "bo$2bo$3o!"), 4)
    assert max(frame.mean() for frame in frames_of(tmp_path / "a.gif")) < 50


def test_a_one_dimensional_rule_scrolls(tmp_path):
    export_gif(tmp_path / "a.gif", world("W90:T16,8", "o!"), 3)
    assert [lit(frame, 16)[-1].sum() for frame in frames_of(tmp_path / "a.gif")] == [1, 2, 2, 4]


def test_cancelling_leaves_the_old_file(tmp_path):
    def cancel(share):
        if share > 0.3:
            raise KeyboardInterrupt

    (tmp_path / "a.gif").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        export_gif(tmp_path / "a.gif", world("Life:T8,8", "bo$2bo$3o!"), 20, progress=cancel)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(("name", "frames"), [("a.png", 1), ("a.GIF", 2)])
def test_the_command_line_draws_a_pattern_with_no_grid(name, frames, tmp_path):
    (tmp_path / "a.cells").write_text("OOO")
    assert main(["run", str(tmp_path / "a.cells"), "--out", str(tmp_path / name)]) == 0
    assert len(frames_of(tmp_path / name)) == frames


def test_a_gif_on_the_plane_jumps_and_keeps_the_whole_flight_in_view(tmp_path, monkeypatch):
    monkeypatch.setattr(export, "MAX_FRAMES", 4)
    export_gif(tmp_path / "a.gif", world("Life", "bo$2bo$3o!"), 10**12)
    frames = frames_of(tmp_path / "a.gif")
    places = [np.argwhere(frame.max(axis=2) > 170).mean() / len(frame) for frame in frames]
    assert places == pytest.approx([0, 0.25, 0.5, 0.75, 1], abs=0.01)


def test_a_loop_closes_on_the_same_squares_and_not_just_the_same_box_and_count(tmp_path):
    export_gif(tmp_path / "a.gif", world("Life:T16,16", "2bo$obo$bobo$bo!"), 20)
    assert len(frames_of(tmp_path / "a.gif")) == 2
