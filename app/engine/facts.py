"""What a game tells its bots, so that none has to read the marks and messages that are meant for people."""

from msgspec import Struct


class Fact(Struct, frozen=True):
    """Something that everybody at the table knows. Facts go into a `Sight`, and never to a client."""
