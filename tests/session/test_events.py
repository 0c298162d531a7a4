from game.session.events import AboutToReplace, Edited, Jumped, Replaced, Stepped
from tests.session.test_session import session_with


def test_events_say_what_happened_and_whether_it_is_a_replay():
    session, events = session_with((0, 0), (1, 0), (2, 0)), []
    session.watchers.append(events.append)

    def told(action, *arguments):
        events.clear()
        action(*arguments)
        return events

    session.step()
    assert told(session.step) == [Stepped(1, is_replay=False)]
    assert told(session.rewind, 1) == [Jumped(1), Stepped(1, is_replay=True)]
    assert told(session.step) == [Stepped(1, is_replay=True)]
    session.go_to(500)
    assert told(session.tick, 0)[0].is_replay is False
    session.pause()
    assert told(session.draw, [(9, 9)], True) == [Edited("drawing", cell=(9, 9))]
    assert [(type(event), event.is_replay) for event in told(session.undo)] == [(Edited, True)]
    assert told(session.clear) == [AboutToReplace(), Replaced("Clear")]
