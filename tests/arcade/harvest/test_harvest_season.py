"""The rules of a season: sowing, picking, stings, perks and the famous patterns."""

from collections import deque

import pytest

from game.arcade.harvest import bots
from game.arcade.harvest.bee import DASH, NOTHING, EventKind, Input, distance, ticks
from game.arcade.harvest.bosses import Replicator
from game.arcade.harvest.field import BITS, IN_VIEW, VIEW, bit_field, disc, placed
from game.arcade.harvest.levels import MAX_SPEED, Traits, catalogue, levels, perks, season_plan
from game.arcade.harvest.moments import Moment, Picture
from game.arcade.harvest.run import Run, Setup
from game.arcade.harvest.season import FAIR_REACH, FAIR_TICKS, SAFE_TICKS, SEASON_TICKS, Season
from game.arcade.harvest.seeds import grow, parse_rows
from game.world.rules.life import HIGHLIFE, LIFE
from tests import reference

BLOCK, BEEHIVE, BLINKER, GLIDER = "OO/OO", ".OO./O..O/.OO.", "OOO", ".O./..O/OOO"
MIDDLE = VIEW.centre


def run_at(season=1, seed=1, seeds=("Honey farm", "Pi"), perks=(), **setup):
    bag = tuple(catalogue()[name].seed for name in seeds)
    return Run.start(Setup(seed, **setup))._replace(
        season=season, seeds=bag, perks=perks, results=("",) * (season - 1)
    )


def calm(*perk_names, **options):
    """Return a season on an empty field, with no wild fire and no order."""
    season = Season(run_at(perks=perk_names, **options))
    season.field.clear(IN_VIEW)
    season._weather.plantings = lambda *_: ()
    season.order.wanted = {"nothing": 1}
    return season


def fly(season, target=None, seconds=1 / 60, action=NOTHING):
    events = []
    for tick in range(ticks(seconds)):
        season.tick(Input.towards(target or season.bee.position, NOTHING if tick else action))
        events += season.events
    return events


def put(season, rows, *places):
    for place in places:
        season.field.add_ripe(placed(parse_rows(rows), place))


def points(events):
    return [event.points for event in events if event.kind is EventKind.PICKED]


def pick_here(season, rows):
    put(season, rows, season.bee.cell)
    return sum(points(fly(season)))


def test_a_seed_lights_after_a_second_and_leaves_a_perfect_crop_where_its_footprint_showed():
    season = calm()
    promised = season.sower.preview(0, MIDDLE)
    fly(season, None, action=0)
    fly(season, (20, 27), 0.95)
    assert not season.field.cells and not season.can_sow(0) and season.can_sow(1)
    for _ in range(120):
        fly(season)
        assert not season.field.cells & ~promised.footprint
    assert {crop.pieces[0] for crop in season.field.crops} == set(promised.crops)
    picks = [event for piece in promised.crops for event in fly(season, piece.centre, 1) if event.piece]
    assert [(pick.points, pick.text) for pick in picks] == [(40, "Perfect")] * 4


def test_a_crowded_seed_is_said_to_be_and_its_promise_is_withdrawn():
    season = calm()
    assert not season.is_crowded(season.sower.preview(0, MIDDLE))
    assert season.is_crowded(season.sower.preview(1, (48, 5)))
    put(season, BLOCK, (MIDDLE[0] + 6, MIDDLE[1]))
    assert season.is_crowded(season.sower.preview(0, MIDDLE))
    fly(season, action=0)
    fly(season, (10, 10), 1.85)
    assert not season.sower.sowings


def test_what_a_seed_still_needs_cannot_be_picked():
    season, unripe = calm("Drone", "Long tongue"), 0
    fly(season, action=1)
    for _ in range(ticks(25)):
        fly(season, (3, 3))
        unripe += len(season.field.crops) - len(season.ripe_crops())
    picked = season.scorer.picked.copy()
    picked.update(piece.apgcode for crop in season.field.crops for piece in crop.pieces)
    assert unripe and picked == season.sower.growths[1].harvest


@pytest.mark.parametrize(
    ("names", "highest"), [((), 6), (("Queen bee",), 9), (("Queen bee", "Slow honey"), 10)]
)
def test_daring_picks_raise_the_multiplier_and_any_pick_keeps_it(names, highest):
    season = calm(*names)
    season.field.never_ripe = fire = placed(parse_rows(BLOCK), (55, 27))
    season.field.add(fire)
    assert [pick_here(season, BLOCK) for _ in range(12)] == [30 * min(highest, n) for n in range(1, 13)]
    season.field.clear(IN_VIEW)
    fly(season, seconds=1.9)
    assert pick_here(season, BLOCK) == 10 * highest
    fly(season, seconds=3.1 if "Slow honey" in names else 2.1)
    assert pick_here(season, BLOCK) == 10


def test_an_order_pays_once_and_is_never_needed():
    season = Season(run_at(seeds=["Honey farm"]))
    season.field.clear(IN_VIEW)
    assert season.order.wanted == {"xs6_696": 8}
    for _ in range(12):
        pick_here(season, BEEHIVE)
    assert season.result == "o" and season.score == 500 + 20 * 12
    idle = calm()
    fly(idle, seconds=30)
    assert idle.is_over and idle.run_after()[3:6] == (3, 2, 0)


def test_staying_on_a_seed_stings_once_and_three_stings_end_the_run():
    season = calm()
    for lives in (2, 1, 0):
        season.field.clear(IN_VIEW)
        season.sower.regrow(99)
        events = fly(season, seconds=1 + (SAFE_TICKS + 5) / 60 if lives else 1.1, action=0)
        assert [event.kind for event in events].count(EventKind.STUNG) == 1 and season.lives == lives
    assert season.is_over and not season.run_after().awaits_card


def test_a_shape_that_has_stopped_does_not_sting_even_before_it_is_ripe():
    season = calm()
    fly(season, action=0)
    fly(season, (30, 27), 1)
    while season.field.harmless != season.field.cells:
        fly(season)
    season.bee.position = BITS.points(season.field.fire)[0]
    assert EventKind.STUNG not in [event.kind for event in fly(season, seconds=1)] and season.score


def test_a_crop_that_has_just_caught_fire_does_not_sting():
    season = calm()
    put(season, BEEHIVE, (60, 27))
    season.field.never_ripe = IN_VIEW
    season.field.add(placed(parse_rows(BLOCK), (66, 27)))
    fly(season, seconds=1)
    season.field.add(BITS.pack([(63, 27)]))
    season.bee.position = 58.5, 27.5
    fly(season, seconds=0.6)
    assert season.lives == 3 and not season.field.crops
    fly(season, seconds=0.2)
    assert season.lives == 2


def test_fire_that_appears_without_warning_does_not_sting_until_it_could_have_been_seen():
    season = calm()
    season.field.never_ripe = IN_VIEW
    season.field.add(placed(parse_rows(BLOCK), MIDDLE))
    fly(season, seconds=FAIR_TICKS / 60)
    assert season.lives == 3
    fly(season)
    assert season.lives == 2


@pytest.mark.parametrize("number", [2, 3, 6, 8, 9])
def test_every_sting_was_shown_coming_and_the_cells_keep_to_the_rule(number):
    season = Season(run_at(number, perks=tuple(name for name in perks() if name not in ("Wax coat", "Dash"))))
    bot, shown, stings = bots.Bot(season, bots.RECKLESS), deque(maxlen=FAIR_TICKS), 0
    while season.now < SEASON_TICKS:
        season.lives, before, generation, due = (
            3,
            season.field.cells,
            season.field.generation,
            season.plantings[:],
        )
        season.tick(bot.next_input())
        if any(event.kind is EventKind.STUNG for event in season.events):
            assert disc(season.bee.position, FAIR_REACH * 1.5 + 1) & shown[0]
            stings += 1
        shown.append((season.field.fire | sum({each.cells for each in season.plantings})) & IN_VIEW)
        if not any(event.kind in (EventKind.LIT, EventKind.PICKED) for event in season.events):
            expected = bit_field(season.rule).after(before, season.field.generation - generation)
            assert (season.field.cells ^ expected) & IN_VIEW == 0, due
    assert stings


def test_practice_stops_the_clock_and_forgives_until_a_sown_crop_is_picked():
    season = Season(run_at(is_taught=True))
    fly(season, season.field.crops[0].pieces[0].centre, 2)
    events = fly(season, seconds=1.5, action=0)
    assert EventKind.SHIELDED in [event.kind for event in events] and (season.lives, season.clock) == (3, 0)
    fly(season, seconds=2)
    fly(season, season.field.crops[-1].pieces[0].centre, 1)
    assert season.clock and not season.is_practice


def test_no_season_is_faster_than_the_eye_and_each_level_is_harder():
    plans = [[season_plan(number, level) for number in range(1, 60)] for level in range(len(levels()))]
    assert max(plan.speed for level in plans for plan in level) == MAX_SPEED
    assert [bool(plan.boss) for plan in plans[0]] == [number % 3 == 0 for number in range(1, 60)]
    wildness = [sum(plan.wild_seeds for plan in level) for level in plans]
    assert wildness == sorted(set(wildness))
    assert run_at(is_gentle=True).plan.speed < run_at().plan.speed


def test_there_are_enough_perks_and_every_trait_has_one():
    assert len(perks()) >= 15
    assert {trait for perk in perks().values() for trait in perk.adds} == set(Traits._fields)


@pytest.mark.parametrize(
    ("names", "picks", "expected"),
    [
        ((), [BLOCK, BLOCK, BLINKER], [10, 10, 10]),
        (("Mason",), [BLOCK] * 3, [10, 15, 20]),
        (("Botanist",), [BLOCK, BLOCK, BEEHIVE], [40, 10, 80]),
        (("Clockwork",), [BLINKER, BLOCK], [30, 10]),
        (("Storm caller",), [BLOCK], [20]),
        (("Storm caller", "Botanist", "Clockwork"), [BLINKER], [240]),
    ],
)
def test_perks_score_as_their_cards_say(names, picks, expected):
    season = calm(*names)
    assert [pick_here(season, rows) for rows in picks][-len(expected) :] == expected


@pytest.mark.parametrize(("names", "away", "expected"), [((), 7, 30), ((), 8, 10), (("Daredevil",), 9, 40)])
def test_a_pick_close_to_fire_is_daring(names, away, expected):
    season = calm(*names)
    season.field.add(BITS.pack([(MIDDLE[0] + away - 1, MIDDLE[1])]))
    assert pick_here(season, BLOCK) == expected


def test_perks_that_reach_further():
    def picked(*names):
        season = calm(*names)
        put(season, BLOCK, (43, 27), (32, 27))
        put(season, BEEHIVE, (48, 36), MIDDLE)
        return points(fly(season))

    assert picked() == [20]
    assert picked("Hive mind") == [60]
    assert sorted(picked("Long tongue")) == [10, 20]
    assert picked("Pollen burst") == [20, 20]
    assert len(picked("Long tongue", "Pollen burst")) == 4


def test_vintage_crops_gain_up_to_double():
    for seconds, expected in ((2.2, 14), (9, 20)):
        season = calm("Vintage")
        put(season, BLOCK, (53, 27))
        fly(season, seconds=seconds)
        assert points(fly(season, (53, 27), 0.3)) == [expected]


def test_a_net_catches_a_glider_that_would_have_stung():
    for names, result in (((), (2, 0)), (("Net",), (3, 150))):
        season = calm(*names)
        season.field.add(placed(parse_rows(GLIDER), (40, 19)))
        fly(season, seconds=3)
        assert (season.lives, season.score) == result


def test_a_dash_crosses_fire_unharmed_and_must_recharge():
    for names, lives in (((), 2), (("Dash",), 3)):
        season = calm(*names)
        season.field.never_ripe = IN_VIEW
        season.field.add(placed(parse_rows(BLOCK), (54, 27)))
        fly(season, seconds=0.5)
        fly(season, (62, 27), 0.6, DASH)
        assert season.lives == lives and not fly(season, action=DASH)


def test_the_other_perks_do_what_their_cards_say():
    twin = calm("Twin seeds")
    fly(twin, (20, 15), 2)
    assert [event.at for event in fly(twin, action=0)] == [(20.5, 15.5), (75.5, 38.5)]
    for names, is_ready in (((), False), (("Green thumb",), True)):
        season = calm(*names)
        fly(season, (10, 10), 2.4, action=0)
        assert season.can_sow(0) == is_ready
    drone = calm("Drone")
    put(drone, BLOCK, (60, 27))
    assert points(fly(drone, seconds=2)) == [10] and drone.bee.cell == MIDDLE
    close = calm("Cool head", "Fire dancer")
    close.field.never_ripe = IN_VIEW
    close.field.add(placed(parse_rows(BLOCK), (52, 27)))
    fly(close, seconds=5)
    assert close.field.generation in (47, 48) and close.score == 200


def test_a_coat_comes_with_an_order_and_takes_one_sting_and_a_merchant_orders_again():
    season = Season(run_at(seeds=["Honey farm"], perks=("Wax coat", "Merchant")))
    season.field.clear(IN_VIEW)
    for _ in range(16):
        pick_here(season, BEEHIVE)
    assert season.result == "oo" and season.has_coat
    fly(season, seconds=1.2, action=0)
    assert (season.lives, season.has_coat) == (3, False)


def watched(number, seconds):
    """Return a boss's season after it has run undisturbed."""
    season = calm(season=number)
    season.bee.safe_ticks = 10**6
    fly(season, (2, 2), seconds)
    return season


def test_the_puffer_crosses_the_field_and_its_trail_is_loot():
    season = watched(3, 14.5)
    columns = {x for x, _ in BITS.points(season.field.cells & IN_VIEW)}
    assert max(columns) - min(columns) > 70 and season.field.crops
    crop = min(season.field.crops, key=lambda each: distance(each.pieces[0].centre, MIDDLE))
    season.bee.position = crop.pieces[0].centre
    assert all("Robbed" in event.text for event in fly(season) if event.piece) and season.boss.progress


def test_the_gun_fires_until_a_seed_wrecks_it():
    season = watched(6, 12)
    gun = season.field.never_ripe
    assert not season.boss.progress and not season.field.crops and (season.field.fire & ~gun).bit_count() > 20
    assert not season.boss.is_reached_by(season.sower.preview(0, MIDDLE).footprint)
    season.bee.position = BITS.middle(gun & season.field.cells)
    assert season.boss.is_reached_by(season.sower.preview(0, season.bee.cell).footprint)
    events = fly(season, seconds=4, action=0)
    assert season.boss.progress == 1 and EventKind.BOSS_HIT in [event.kind for event in events]


def copies_in(cells):
    shape = parse_rows("..OOO/.O..O/O...O/O..O./OOO..")
    x0, y0 = min(shape)
    return sum(all((x + dx - x0, y + dy - y0) in cells for dx, dy in shape) for x, y in cells)


@pytest.mark.parametrize("spot", Replicator.WEAK_SPOTS)
def test_one_cell_at_a_weak_spot_stops_all_eight_copies_for_good(spot):
    chain = reference.run(
        set(parse_rows("..OOO/.O..O/O...O/O..O./OOO..")), HIGHLIFE, Replicator.CHAIN_GENERATION
    )
    assert copies_in(chain) == 8 and spot not in chain
    assert copies_in(reference.run(chain, HIGHLIFE, 60)) == 4
    broken = reference.run(chain | {spot}, HIGHLIFE, Replicator.BROKEN_WITHIN)
    for _ in range(30):
        assert not copies_in(broken)
        broken = reference.run(broken, HIGHLIFE, 12)


@pytest.mark.parametrize("seed", [1, 2, 3, 4])
def test_the_last_season_goes_on_until_two_replicators_are_stopped(seed):
    season = calm(season=9, seed=seed)
    season.bee.safe_ticks, season.lives = 10**6, 2
    fly(season, (2, 2), 31)
    assert season.rule == HIGHLIFE and season.is_overtime and not season.is_over
    while not season.is_over and season.now < ticks(70):
        fly(season, season.boss.weak_spots[0] if season.boss.weak_spots else (2, 2))
    assert season.is_over and season.run_after().has_won and season.lives == 3


def test_seeds_that_die_under_another_rule_are_swapped_for_that_season_only():
    season = Season(run_at(9, seeds=["Honey farm", "Pi", "B-heptomino"]))
    names = [seed.name for seed in season.sower.seeds]
    assert names[2] == "B-heptomino" and len(set(names)) == 3 and "Pi" not in names
    assert all(grow(seed.cells, HIGHLIFE).points >= 40 for seed in season.sower.seeds)
    assert season.run_after().seeds == season.run.seeds
    assert Season(Run.start(Setup(1, "HighLife"))._replace(season=3)).rule == LIFE


def test_the_same_inputs_give_the_same_season_and_its_best_moment_replays():
    pictures = []
    played = bots.play_season(
        run_at(5, perks=("Drone", "Net")), bots.CAREFUL, lambda s: pictures.append(Picture.of(s))
    )
    moment = Moment.best_of(played)
    film = moment.film()
    assert film[1:] == pictures[: len(moment.inputs)][-len(film) + 1 :]
    assert moment.points == film[-1].score - film[0].score > played.scorer.points / 6


def test_wild_seeds_come_at_the_same_times_for_everyone():
    def warnings(style):
        times = []
        bots.play_season(
            run_at(2)._replace(lives=99),
            style,
            lambda s: times.extend(s.clock for e in s.events if e.kind is EventKind.WARNED),
        )
        return times

    assert warnings(bots.CAREFUL) == warnings(bots.RECKLESS) != []


def test_skill_decides():
    careful, reckless = (
        [list(bots.play_run(Setup(seed), style))[-1] for seed in range(3)]
        for style in (bots.CAREFUL, bots.RECKLESS)
    )
    assert min(run.season for run in careful) > max(run.season for run in reckless)
