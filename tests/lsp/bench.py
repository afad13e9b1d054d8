"""Milliseconds from an edit of examples/bike to the diagnostics and the answer to a request."""

import statistics
import time

from client import Client, position_of
from harness import ROOT

SCRIPT = ROOT / "examples/bike/bike.morf"
ROUNDS = 50


def main() -> None:
    text = SCRIPT.read_text(encoding="utf-8")
    client = Client()
    client.call("initialize", capabilities={}, rootUri=ROOT.as_uri())
    start = time.perf_counter()
    client.open(SCRIPT, text)
    assert not client.faults(SCRIPT)
    print(f"{'opening':16}{1000 * (time.perf_counter() - start):6.1f}")
    at = position_of(text, text.rindex('"Power off"  expect') + 1)
    for what in ("completion", "definition", "hover", "documentSymbol", "documentColor"):
        times = []
        for key in range(ROUNDS):
            start = time.perf_counter()
            client.change(SCRIPT, f"{text}# {key}")
            assert client.ask(what, SCRIPT, position=at)
            times.append(1000 * (time.perf_counter() - start))
        print(f"{what:16}{statistics.median(times):6.1f} median {max(times):6.1f} worst")
    client.call("shutdown")
    client.end()


if __name__ == "__main__":
    main()
