"""The `receive` command: listen for problems from the Competitive Companion browser extension."""

from __future__ import annotations

import re
import socket
from collections import Counter
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from threading import Lock

from ..errors import JudgeError, explain
from ..receiving import companion
from ..receiving.new_problem import save
from ..running.limits import MB
from ..terminal import remark, warn
from .options import Options

MOST_BYTES = 16 * MB
STALL_SECONDS = 5
_SAVING_SECONDS = 1  # How long Ctrl-C waits for a problem that is being saved.


def main(options: Options) -> int:
    try:
        server = _Server(options.port)
    except OSError as error:
        cause = f"cannot listen on port {options.port}: {error.strerror}"
        raise JudgeError(f"{cause}; choose another with --port") from error
    port = server.socket.getsockname()[1]
    remark(f"listening on port {port}: click Competitive Companion in your browser")
    try:
        server.serve_forever(poll_interval=0.05)
    finally:
        server.saving.acquire(timeout=_SAVING_SECONDS)
    return 0


class _Server(ThreadingTCPServer):
    """Not an HTTPServer, which first looks up the machine's name. On macOS that can take 35 s."""

    allow_reuse_address = daemon_threads = True

    def __init__(self, port: int) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.saving = Lock()
        self.count_by_batch: Counter[str] = Counter()


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    timeout = STALL_SECONDS
    _has_replied = _ends_the_batch = False

    def handle(self) -> None:
        with suppress(OSError):  # The extension waits only half a second for the reply.
            super().handle()
            if not self._has_replied:
                self.wfile.write(b"HTTP/1.0 408 Request Timeout\r\n\r\n")
        if self._ends_the_batch:
            self.server.shutdown()

    def do_POST(self) -> None:
        status, why = self._receive()
        if why:
            warn(f"refused a request: {why}")
        self.send_response(status)
        self.end_headers()

    def log_request(self, code: int | str = "", size: int | str = "") -> None:
        self._has_replied = True

    def log_message(self, format: str, *args: object) -> None:
        """The default prints the request's own text, control characters included."""

    def _receive(self) -> tuple[HTTPStatus, str]:
        length = self.headers.get("Content-Length", "")
        if not re.fullmatch(r"[0-9]{1,20}", length):
            return HTTPStatus.LENGTH_REQUIRED, "it has no Content-Length"
        if int(length) > MOST_BYTES:
            return HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"it is over {MOST_BYTES // MB} MiB"
        try:
            body = self.rfile.read(int(length))
        except socket.timeout:
            return HTTPStatus.REQUEST_TIMEOUT, f"it stalled for {self.timeout:g} s"
        # A browser always sends the Origin of a web page's POST, and the page cannot change it.
        origin = self.headers.get("Origin")
        if origin is not None and not re.match(r"[a-z-]+-extension://", origin):
            return HTTPStatus.FORBIDDEN, "it comes from a web page"
        if self.headers.get_content_type() != "application/json":
            return HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "it is not JSON"
        try:
            problem = companion.parse(body)
        except ValueError as error:
            return HTTPStatus.BAD_REQUEST, str(error)
        with self.server.saving:
            try:
                save(problem)
            except (JudgeError, OSError) as error:
                return HTTPStatus.INTERNAL_SERVER_ERROR, explain(error)
            self.server.count_by_batch[problem.batch] += 1
            self._ends_the_batch = self.server.count_by_batch[problem.batch] >= problem.batch_size
        return HTTPStatus.OK, ""
