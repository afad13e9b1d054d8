"""Headless Chromium, driven through ChromeDriver's WebDriver protocol."""

import json
import os
import re
import shutil
import subprocess
import urllib.request
from pathlib import Path
from typing import Any

QUIET = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --disable-dev-shm-usage"
).split()


class Browser:
    def __init__(self) -> None:
        self.driver = subprocess.Popen(
            ["chromedriver", "--port=0"], stdout=subprocess.PIPE, encoding="utf-8"
        )
        assert self.driver.stdout
        ports = (re.search(r"successfully on port (\d+)", line) for line in self.driver.stdout)
        self.address = f"http://127.0.0.1:{next(filter(None, ports))[1]}/session"
        flags = QUIET + ["--no-sandbox"] * (os.geteuid() == 0)
        options = {"goog:chromeOptions": {"binary": shutil.which("chromium"), "args": flags}}
        self.address += "/" + self.ask("", capabilities={"alwaysMatch": options})["sessionId"]
        self.ask("/timeouts", script=300_000)

    def ask(self, path: str, method: str = "POST", **body: object) -> Any:
        data = json.dumps(body).encode() if method == "POST" else None
        request = urllib.request.Request(self.address + path, data, method=method)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as answer:
            return json.load(answer)["value"]

    def close(self) -> None:
        self.ask("", "DELETE")
        self.driver.terminate()
        self.driver.communicate()

    def open(self, page: Path) -> None:
        self.ask("/url", url=page.resolve().as_uri())

    def value(self, expression: str) -> Any:
        return self.ask("/execute/sync", script=f"return {expression}", args=[])

    def wait_for(self, condition: str) -> None:
        script = f"(function poll(done) {{ ({condition}) ? done() : setTimeout(poll, 20, done) }})"
        self.ask("/execute/async", script=script + "(arguments[0])", args=[])

    def click(self, selector: str) -> None:
        (element,) = self.ask("/element", using="css selector", value=selector).values()
        self.ask(f"/element/{element}/click")

    def type(self, selector: str, keys: str) -> None:
        (element,) = self.ask("/element", using="css selector", value=selector).values()
        self.ask(f"/element/{element}/value", text=keys)
