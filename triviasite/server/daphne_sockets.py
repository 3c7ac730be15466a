"""How Daphne reads from a socket and writes to it. Import `daphne` first, for its reactor."""

from daphne.server import twisted_loop
from daphne.ws_protocol import WebSocketProtocol
from twisted.internet import reactor, tcp

from .bounds import MAX_UNREAD_BYTES
from .framing import text_frame

MAX_WAITING_FRAMES = 8
READ_AGAIN_SECONDS = 0.01


class Connection(tcp.Server):
    """Twisted asks the selector before each write, and tells it after: three system calls for one.

    This tries the write first, at the end of the loop's turn so that several can share it.
    """

    _flush_is_due = False

    @property
    def unsent(self) -> int:
        return int(len(self.dataBuffer) - self.offset + self._tempDataLen)

    def startWriting(self) -> None:
        if not self._flush_is_due:
            self._flush_is_due = True
            twisted_loop.call_soon(self._flush)

    def _flush(self) -> None:
        self._flush_is_due = False
        if not self.connected or self._aborting:
            return
        # The reactor deals with a connection that is closing, has failed or is full.
        if self.disconnecting or self.doWrite() or self.unsent:
            super().startWriting()


class Socket(WebSocketProtocol):
    """Daphne reads frames as fast as they come, and queues any number for the application."""

    def send_text(self, text: str) -> None:
        # Nothing may follow a close frame, which the application hears of only later.
        if self.state == self.STATE_OPEN:
            self.transport.write(text_frame(text))
            if self.transport.unsent > MAX_UNREAD_BYTES:
                self.dropConnection(abort=True)

    def dataReceived(self, data: bytes) -> None:
        super().dataReceived(data)
        if self._is_behind():
            self.transport.pauseProducing()
            self._resume_when_caught_up()

    def _resume_when_caught_up(self) -> None:
        if self._is_behind():
            reactor.callLater(READ_AGAIN_SECONDS, self._resume_when_caught_up)
        else:
            self.transport.resumeProducing()

    def _is_behind(self) -> bool:
        waiting = getattr(self, "application_queue", None)
        is_closed = self.state == self.STATE_CLOSED
        return waiting is not None and not is_closed and waiting.qsize() > MAX_WAITING_FRAMES
