"""Has Chromium play every animated format, draw the SVG and show a gallery.

browser.py BINARY
"""

import json
import os
import queue
import re
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

FORMATS = ["gif", "apng", "webp"]
TITLE = '<script>alert("&")</script>'
ODD_NAME = '<b> "a" #1?&é.svg'
MANIFEST = f"""
[defaults.animate]
format = {FORMATS}

[[animate]]
output = "default.{{format}}"

[[animate]]
preset = "blog"
generations = 9
delay = 20
hold = 1230
plays = [1, 3]
output = "plays{{plays}}.{{format}}"

[[tree]]
format = {FORMATS}
scale = 0.4
depth = 4
output = "search.{{format}}"

[[tree]]
format = ["png", "svg"]
listing = true
title = '{TITLE}'
output = "tree.{{format}}"

[[tree]]
output = '{ODD_NAME}'
"""
MARKDOWN_ESCAPE = re.compile(r"\\(.)")
POSTER_MS = 1000
EXPECTED: dict[str, tuple[list[int] | None, str]] = {
    "default": ([40] * 601, "Infinity"),
    "plays1": ([POSTER_MS] + [20] * 9 + [1230], "0"),
    "plays3": ([POSTER_MS] + [20] * 9 + [1230], "2"),
    "search": (None, "Infinity"),  # its pace is the tree's to choose
}
QUIET = "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync"
FOUND: queue.Queue[Any] = queue.Queue()


class Handler(SimpleHTTPRequestHandler):
    def do_POST(self) -> None:
        FOUND.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.send_response(204)
        self.end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        pass


def ask_chromium(folder: Path, page: str) -> Any:
    """Serves the folder on the loopback address, opens the page, and waits for its report."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=str(folder))) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        flags = ["--headless", "--remote-debugging-port=0", f"--user-data-dir={folder / 'profile'}", *QUIET.split()]
        if os.geteuid() == 0:
            flags.append("--no-sandbox")
        address = f"http://127.0.0.1:{server.server_port}/{page}"
        with subprocess.Popen(["chromium", *flags, address], stderr=subprocess.DEVNULL, start_new_session=True) as browser:
            try:
                return FOUND.get(timeout=300)
            finally:
                os.killpg(browser.pid, signal.SIGKILL)
                server.shutdown()


def main(binary: str) -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        (folder / "renders.toml").write_text(MANIFEST)
        batch = [binary, "batch", "--quiet", "--json", "--gallery", "index.html", "renders.toml"]
        reports = [json.loads(line) for line in subprocess.check_output(batch, cwd=folder).splitlines()]
        live = b"[[animate]]\ngenerations = 9\noutput = 'cavern.html'"
        subprocess.run([binary, "batch", "--quiet", "--gallery", "live.html", "-"], input=live, cwd=folder, check=True)
        shutil.copy(Path(__file__).with_suffix(".html"), folder)
        found = ask_chromium(folder, "browser.html?" + ",".join(f"{stem}.{kind}" for stem in EXPECTED for kind in FORMATS))
    assert "error" not in found, found

    for stem, (delays, repeats) in EXPECTED.items():
        seen = [found["animations"][f"{stem}.{kind}"] for kind in FORMATS]
        expected = (delays or seen[0]["delays"], repeats)
        assert all((one["delays"], one["repeats"]) == expected for one in seen), (stem, seen)
        assert len(expected[0]) == next(one["frames"] for one in reports if one["path"] == f"{stem}.gif") > 1
        assert len({one["digest"] for one in seen}) == 1, f"the pixels of {stem} differ between formats"
        print(f"Chromium plays {stem} alike in every format")

    assert found["svgMismatch"] < 0.02, found["svgMismatch"]
    print(f"Chromium's SVG differs from our PNG in {found['svgMismatch']:.2%} of the ink")

    figures = found["gallery"]["figures"]
    shown = [(figure["name"], figure["width"], figure["alt"]) for figure in figures]
    assert shown == [(report["path"], report["width"], report["alt"]) for report in reports], shown
    for figure in figures:
        as_read = MARKDOWN_ESCAPE.sub(r"\1", figure["markdown"])
        assert as_read.startswith(f"![{figure['alt']}]("), figure
        left_unescaped = MARKDOWN_ESCAPE.sub("", figure["markdown"])
        assert "<" not in left_unescaped, figure
    assert found["gallery"]["injected"] == 0 and f"--title={TITLE}" in shlex.split(figures[-2]["flags"])
    assert figures[-1]["name"] == ODD_NAME
    print(f"Chromium shows all {len(figures)} pictures of the gallery, and its names as text")

    assert all(0 <= spare <= 20 for spare in found["spareHeights"]), found["spareHeights"]
    print("A live figure's frame fits it, on a desktop and on a phone")


if __name__ == "__main__":
    main(*sys.argv[1:])
