import random

import pytest

from game.base.clock import Clock


@pytest.mark.parametrize("speed", [1, 7, 12, 59, 60])
@pytest.mark.parametrize("frame_rate", [1, 3, 10, 30, 60, 144])
def test_speed_holds_whatever_the_frame_rate(speed, frame_rate):
    clock, jitter = Clock(), random.Random(1)
    now = generations = 0
    while now < 100:
        now += jitter.uniform(0.8, 1.2) / frame_rate
        generations += clock.generations_due(now, speed)
    assert generations / now == pytest.approx(speed, rel=0.03)


@pytest.mark.parametrize("stall", [0.3, 1, 600])
def test_no_burst_after_a_stall(stall):
    clock = Clock()
    times = [frame / 60 for frame in range(60)] + [1 + stall + frame / 60 for frame in range(60)]
    assert max(clock.generations_due(now, 60) for now in times) <= 2
