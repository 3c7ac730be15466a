"""A WebSocket text message as it goes on the wire (RFC 6455, section 5.2).

Both servers' libraries build one through several layers meant for masks, fragments and
compression. The site uses none of those, and sends a room's worth at a time.
"""

import struct

FINAL_TEXT = 0x81


def text_frame(text: str) -> bytes:
    payload = text.encode()
    size = len(payload)
    if size < 126:
        return struct.pack("!BB", FINAL_TEXT, size) + payload
    if size < 2**16:
        return struct.pack("!BBH", FINAL_TEXT, 126, size) + payload
    return struct.pack("!BBQ", FINAL_TEXT, 127, size) + payload
