import pytest
from websockets.frames import Frame, Opcode

from triviasite.server.framing import text_frame


@pytest.mark.parametrize("size", [0, 125, 126, 127, 65_535, 65_536])
@pytest.mark.parametrize("start", ["", "é"])
def test_a_text_frame_is_what_a_full_library_would_send(size, start):
    text = start + "x" * max(0, size - len(start.encode()))
    assert text_frame(text) == Frame(Opcode.TEXT, text.encode()).serialize(mask=False)
