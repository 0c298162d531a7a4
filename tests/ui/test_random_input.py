from tests import monkey


def test_random_events_across_the_scenes_raise_no_error(monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    assert len(monkey.run(tmp_path, 1500, seed=1)) >= 6
