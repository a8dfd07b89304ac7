"""A connection to a server of the test's own, which can be cut or stalled."""

import socket
import socketserver
import threading
from contextlib import suppress


class Relay(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), None)
        self.port, self._to = self.server_address[1], port
        self._flows, self._is_cut, self._sockets = threading.Event(), False, []
        self._flows.set()
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def finish_request(self, page, _):
        if self._is_cut:
            return
        with suppress(OSError), socket.create_connection(("127.0.0.1", self._to)) as server:
            self._sockets += [page, server]
            threading.Thread(target=self._pass_on, args=(page, server), daemon=True).start()
            self._pass_on(server, page)

    def _pass_on(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                self._flows.wait()
                sink.sendall(data)
            self._flows.wait()
            sink.shutdown(socket.SHUT_WR)

    def cut(self):
        self._is_cut = True
        while self._sockets:
            with suppress(OSError):
                self._sockets.pop().shutdown(socket.SHUT_RDWR)

    def stall(self):
        """What is sent meanwhile arrives when it is mended."""
        self._flows.clear()

    def mend(self):
        self._is_cut = False
        self._flows.set()

    def __exit__(self, *_):
        self.mend()
        self.shutdown()
        self.cut()
        self.server_close()
