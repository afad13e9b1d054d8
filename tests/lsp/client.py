"""An editor's side of the Language Server Protocol."""

import json
import os
import queue
import re
import subprocess
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from harness import MORF, ScriptTest

Json = Any
PATIENCE_SECONDS = 120
CURSOR = "‸"


def position_of(text: str, index: int) -> Json:
    lines = re.split(r"\r\n|\r|\n", text[:index])
    return {"line": len(lines) - 1, "character": len(lines[-1].encode("utf-16-le")) // 2}


def text_in(text: str, span: Json) -> str:
    """What a range on one line holds."""
    line = re.split(r"\r\n|\r|\n", text)[span["start"]["line"]].encode("utf-16-le")
    return line[2 * span["start"]["character"] : 2 * span["end"]["character"]].decode("utf-16-le")


def framed(message: Json) -> bytes:
    body = message if isinstance(message, bytes) else json.dumps(message).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


class Client:
    def __init__(self) -> None:
        sanitizers = {"ASAN_OPTIONS": "exitcode=99", "UBSAN_OPTIONS": "exitcode=99"}
        self.process = subprocess.Popen(
            [MORF, "lsp", "--stdio"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | sanitizers,
        )
        self.inbox: queue.Queue[Json] = queue.Queue()
        self.diagnostics: dict[str, list[Json]] = {}
        self.count = 0
        self.reader = threading.Thread(target=self.read, daemon=True)
        self.reader.start()

    def read(self) -> None:
        assert self.process.stdout
        while header := self.process.stdout.readline():
            self.process.stdout.readline()
            self.inbox.put(json.loads(self.process.stdout.read(int(header.split(b":")[1]))))
        self.inbox.put(None)

    def write(self, data: bytes) -> None:
        assert self.process.stdin
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def receive(self) -> Json:
        message = self.inbox.get(timeout=PATIENCE_SECONDS)
        assert message, f"the server ended with status {self.process.wait()}"
        if message.get("method") == "textDocument/publishDiagnostics":
            self.diagnostics[message["params"]["uri"]] = message["params"]["diagnostics"]
        return message

    def response(self) -> Json:
        while "id" not in (message := self.receive()):
            pass
        return message

    def wait_until(self, holds: Callable[[], object]) -> None:
        while not holds():
            self.receive()

    def notify(self, method: str, **parameters: Json) -> None:
        self.write(framed({"jsonrpc": "2.0", "method": method, "params": parameters}))

    def call(self, method: str, **parameters: Json) -> Json:
        self.count += 1
        self.write(
            framed({"jsonrpc": "2.0", "id": self.count, "method": method, "params": parameters})
        )
        response = self.response()
        assert response["id"] == self.count, response
        return response

    def ask(self, what: str, path: Path, **parameters: Json) -> Json:
        document = {"uri": path.as_uri()}
        return self.call(f"textDocument/{what}", textDocument=document, **parameters)["result"]

    def open(self, path: Path, text: str) -> None:
        document = {"uri": path.as_uri(), "languageId": "morf", "version": 1, "text": text}
        self.notify("textDocument/didOpen", textDocument=document)

    def change(self, path: Path, text: str, **more: Json) -> None:
        self.notify(
            "textDocument/didChange",
            textDocument={"uri": path.as_uri(), "version": self.count + 2},
            contentChanges=[{"text": text, **more}],
        )

    def faults(self, path: Path) -> list[Json]:
        """The server publishes what it has before it answers any request."""
        self.call("nothing")
        return self.diagnostics.get(path.as_uri(), [])

    def end(self) -> int:
        self.notify("exit")
        self.reader.join(PATIENCE_SECONDS)
        self.process.__exit__(None, None, None)
        return self.process.returncode


class EditorTest(ScriptTest):
    """Each test has a server that is ready, and that must end cleanly."""

    def setUp(self) -> None:
        super().setUp()
        # Far enough down that no other test's scripts are found nearby.
        self.folder = self.folder.resolve() / "a/b"
        self.folder.mkdir(parents=True)
        self.main = self.folder / "main.morf"
        self.client = self.start()
        self.client.call("initialize", capabilities={}, rootUri=self.folder.as_uri())
        self.client.open(self.main, "")

    def tearDown(self) -> None:
        self.client.call("shutdown")
        self.assertEqual(0, self.client.end())

    def start(self) -> Client:
        client = Client()
        self.addCleanup(client.process.kill)
        return client

    def ask_at_cursor(self, what: str, marked: str) -> Json:
        self.client.change(self.main, marked.replace(CURSOR, ""))
        return self.client.ask(what, self.main, position=position_of(marked, marked.index(CURSOR)))
