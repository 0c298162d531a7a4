from game.session.autosave import Autosave
from game.session.startup import LaunchOptions, start_up
from game.session.storage.settings import read_settings


def test_an_idle_autosave_looks_once_a_second_and_still_saves_a_change():
    startup = start_up(LaunchOptions())
    settings, looks = [startup.settings], []
    autosave = Autosave(startup.tabs, startup.claim, lambda: settings[-1])
    startup.tabs.front.viewpoint = lambda: looks.append(None)
    for frame in range(3 * 64):
        autosave.update(frame / 64)
    assert len(looks) == 3

    settings.append(startup.settings._replace(muted=True))
    autosave.update(3)
    autosave.release()
    assert read_settings().muted
