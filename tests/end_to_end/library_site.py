"""Serves ./site on loopback, writes its address to ./address and each request to ./requests.

A file site/PATH.faults holds words. Each request for PATH takes the first away and suffers it.
"""

import os
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


def take_fault(file: Path) -> str:
    words = file.read_text().split() if file.exists() else []
    if words:
        file.write_text(" ".join(words[1:]))
    return words[0] if words else ""


class Handler(BaseHTTPRequestHandler):
    def answer(self, status: int, body: bytes = b"", **headers: object) -> None:
        self.send_response(status)
        for name, value in {"Content_Length": len(body), **headers}.items():
            if value is not None:
                self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        self.wfile.write(body)

    def do_GET(self) -> None:
        file = Path("site" + self.path)
        fault = take_fault(Path(f"{file}.faults"))
        with open("requests", "a") as log:
            print(self.path, file=log)
        if not file.is_file():
            return self.answer(404, b"<html>Not found</html>")
        body = file.read_bytes()
        match fault:
            case "":
                self.answer(200, body)
            case "cut" | "stall":
                self.answer(200, body[: len(body) // 2], Content_Length=len(body))
                time.sleep(3600 if fault == "stall" else 0)
            case "cut-unannounced":
                self.answer(200, body[:-1], Content_Length=None)
            case "page":
                self.answer(200, b"<!DOCTYPE html>\n<html><body>Error: 500, sorry</body></html>\n")
            case "moved":
                self.answer(301, Location=self.path)
            case "to-file":
                self.answer(302, Location=file.resolve().as_uri())
            case "busy":
                self.answer(429, Retry_After=1)
            case status:
                self.answer(int(status))


server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
Path("address.new").write_text(f"http://127.0.0.1:{server.server_port}")
os.rename("address.new", "address")
server.serve_forever()
