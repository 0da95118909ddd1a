"""Like the proxy through which an Ansible operator's playbooks reach the API: plain HTTP, basic auth, cached GETs."""

from __future__ import annotations

import base64
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

_USER, _PASSWORD = "b3duZXI=", "unused"


class _Handler(BaseHTTPRequestHandler):
    def _forward(self):
        proxy, path = self.server, self.path
        sent = self.rfile.read(int(self.headers.get("Content-Length") or 0))
        if self.headers["Authorization"] != f"Basic {base64.b64encode(f'{_USER}:{_PASSWORD}'.encode()).decode()}":
            status, content = 401, b""
        elif self.command == "GET" and proxy.stale.get(urlsplit(path).path):
            status, content = 200, json.dumps(proxy.stale[urlsplit(path).path].pop()).encode()
        else:
            with proxy.lock:
                response = proxy.plane.request(self.command, path, json.loads(sent) if sent else None)
            status, content = response.status_code, response.content
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_PUT = do_PATCH = do_POST = do_DELETE = _forward

    def log_message(self, *args):
        """Tests read the cluster instead."""


class OperatorProxy(ThreadingHTTPServer):
    def __init__(self, plane):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.plane, self.lock = plane, threading.Lock()
        #: By path: old copies of an object, each served once.
        self.stale = {}
        server = {"server": f"http://{_USER}:{_PASSWORD}@127.0.0.1:{self.server_address[1]}"}
        self.config = plane.config(login={"username": _USER, "password": _PASSWORD}, **server)
        self.config["clusters"][0]["cluster"]["insecure-skip-tls-verify"] = True

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()
