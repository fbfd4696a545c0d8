"""A web server of our own on loopback, which misbehaves on request."""

import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

BODY = b"gene\tvalue\n" * 20_000


def reply(body=BODY, status=200, length=None, stall=0, **headers):
    """`length` is what the server claims; False leaves it out."""
    if length is not False:
        headers["Content_Length"] = len(body) if length is None else length
    lines = [f"HTTP/1.0 {status} -", *(f"{name.replace('_', '-')}: {text}" for name, text in headers.items())]
    return "\r\n".join([*lines, "", ""]).encode() + body, stall


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.paths.append(self.path)
        self.server.headers.append(self.headers)
        content, stall = self.server.replies.pop(0) if self.server.replies else reply(self.server.body)
        self.wfile.write(content)
        time.sleep(stall)


@contextmanager
def serving(body=BODY):
    """Answers with its `replies` in turn, and then with `body`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.body, server.replies, server.paths, server.headers = body, [], [], []
        server.url = f"http://127.0.0.1:{server.server_port}/data.tsv"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
