"""The source's side of XDND, the protocol by which X11 programs drag and drop."""

from contextlib import closing

from Xlib import X, Xatom
from Xlib.display import Display
from Xlib.protocol.event import ClientMessage, SelectionNotify

from tests.window.desktop import eventually

_VERSION = 5


def drag_text(desktop, data):
    """Drop the bytes on the game's window as plain text, and wait until it has taken them."""
    with closing(Display(desktop.display)) as display:
        atom = display.intern_atom
        source = display.screen().root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
        window = int(desktop.xdotool("search", "--pid", desktop.game.pid).split()[-1])
        target = display.create_resource_object("window", window)

        def send(message, *values):
            fields = 32, [source.id, *values]
            target.send_event(ClientMessage(window=target, client_type=atom(message), data=fields))
            display.flush()

        def receive(kind):
            eventually(lambda: display.pending_events() > 0)
            event = display.next_event()
            return event if event.type == kind else receive(kind)

        source.set_selection_owner(atom("XdndSelection"), X.CurrentTime)
        send("XdndEnter", _VERSION << 24, atom("text/plain"), Xatom.STRING, 0)
        send("XdndPosition", 0, 400 << 16 | 300, X.CurrentTime, atom("XdndActionCopy"))
        status = receive(X.ClientMessage)
        assert status.client_type == atom("XdndStatus") and status.data[1][1] & 1
        send("XdndDrop", 0, X.CurrentTime, 0, 0)
        request = receive(X.SelectionRequest)
        request.requestor.change_property(request.property, request.target, 8, data)
        names = "time", "requestor", "selection", "target", "property"
        request.requestor.send_event(SelectionNotify(**{name: getattr(request, name) for name in names}))
        display.flush()
        assert receive(X.ClientMessage).client_type == atom("XdndFinished")
