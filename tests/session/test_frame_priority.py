from threading import Thread

from game.session import jobs
from game.session.jobs import FramePriority


def waits(way):
    thread = Thread(target=way.wait_for_frame, daemon=True)
    thread.start()
    thread.join(0.2)
    return thread.is_alive(), thread


def test_work_waits_for_a_frame_but_has_a_turn_between_frames_that_touch(monkeypatch):
    way, clock = FramePriority(), [1.0]
    monkeypatch.setattr(jobs, "perf_counter", lambda: clock[0])
    with way.drawing_frame():
        is_waiting, thread = waits(way)
        assert is_waiting
        clock[0] += 0.04
    with way.drawing_frame():
        thread.join(5)
        assert not thread.is_alive() and not waits(way)[0]
        clock[0] += 0.02
        assert waits(way)[0]
