"""A folder, served on loopback in place of the models' real addresses."""

import http.server
import threading
from contextlib import contextmanager
from functools import partial


@contextmanager
def serving(folder):
    """Gives its address, and the list of the paths that were asked for."""
    requests = []

    class Handler(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            requests.append(self.path)

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", requests
        server.shutdown()
