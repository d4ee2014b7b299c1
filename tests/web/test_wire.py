import pytest
from websockets.frames import Frame, Opcode

from app.web.socket.wire import _header


@pytest.mark.parametrize("length", [0, 125, 126, 65_535, 65_536])
def test_a_frame_is_as_the_websockets_library_would_write_it(length):
    text = b"x" * length
    assert _header(length) + text == Frame(Opcode.TEXT, text).serialize(mask=False)
