#!/usr/bin/env python3
"""Writes NOTICES.txt: the licences of all that the lock file puts in the binary or the web page.

notices.py            write it
notices.py --check    fail if it is stale
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from textwrap import fill
from typing import Any

PROJECT = Path(__file__).resolve().parent.parent
FONTS = PROJECT / "src/text/fonts"
NOTICES = PROJECT / "NOTICES.txt"
TARGETS = [
    "x86_64-unknown-linux-gnu",
    "x86_64-pc-windows-msvc",
    "aarch64-apple-darwin",
    "wasm32-unknown-unknown",
]
WIDTH = 80
PREFACE = """\
octoviz is under the MIT licence or the Apache License 2.0, as you choose. So is
Rust's standard library, which it holds. The notices of the other works in it
follow. Where a work offers a choice that includes the MIT licence, that is the
one taken. No one build holds them all.
"""
IS_NOTICE = re.compile(r"(un)?licen[cs]e|copying|copyright|notice|patents", re.IGNORECASE)
IS_NOT_MIT = re.compile(r"apache|unlicense|zlib|0bsd", re.IGNORECASE)
NOT_COMPILED = {"benches", "examples", "tests"}

Package = dict[str, Any]


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], cwd=PROJECT, text=True)


def shipped_packages() -> list[Package]:
    """Leaves out our own crates, and those that only the compiler or the tests run."""
    tree = cargo(
        "tree",
        "--workspace",
        "--all-features",
        "--edges=normal,no-proc-macro",
        "--prefix=none",
        *(f"--target={target}" for target in TARGETS),
    )
    shipped = set(re.findall(r"^(\S+) v(\S+)", tree, re.MULTILINE))
    packages = json.loads(cargo("metadata", "--all-features", "--format-version=1"))["packages"]
    return [one for one in packages if one["source"] and (one["name"], one["version"]) in shipped]


def notice_files(package: Package) -> list[Path]:
    """Those of the crate, and of any work that it bundles."""
    root = Path(package["manifest_path"]).parent
    files = [
        path
        for path in sorted(root.rglob("*"))
        if path.is_file()
        and IS_NOTICE.match(path.name)
        and path.suffix != ".rs"
        and NOT_COMPILED.isdisjoint(path.relative_to(root).parts)
    ]
    offers_mit = "MIT" in re.split(r" OR |/", package["license"] or "")
    if offers_mit and any("MIT" in path.name.upper() for path in files):
        return [path for path in files if path.parent != root or not IS_NOT_MIT.search(path.name)]
    return files


def texts(package: Package) -> list[str]:
    found = [path.read_text(encoding="utf-8") for path in notice_files(package)]
    if found:
        return found
    if not package["license"]:
        sys.exit(f"{package['name']} states no licence")
    authors = ", ".join(re.sub(r" <.*", "", author) for author in package["authors"])
    statement = f"By {authors or 'its authors'}, under {package['license']}."
    return [fill(f"{statement} The crate holds no notice of its own.", WIDTH)]


def section(works: list[str], text: str) -> str:
    heading = fill(", ".join(works), WIDTH, break_on_hyphens=False)
    body = "\n".join(line.rstrip() for line in text.splitlines()).strip("\n")
    return f"{'=' * WIDTH}\n{heading}\n{'-' * WIDTH}\n{body}\n"


def notices() -> str:
    """Prints each text once, under the names of all the works that share it."""
    pairs = [
        ("octoviz", (PROJECT / "LICENSE-MIT").read_text(encoding="utf-8")),
        ("Inter, JetBrains Mono, Noto Emoji", (FONTS / "LICENSE-FONTS").read_text("utf-8")),
        ("The DejaVu fonts", (FONTS / "LICENSE-DEJAVU").read_text(encoding="utf-8")),
    ]
    for package in sorted(shipped_packages(), key=lambda one: (one["name"], one["version"])):
        pairs += [(package["name"], text) for text in texts(package)]

    groups: dict[str, tuple[list[str], str]] = {}
    for name, text in pairs:
        works, _ = groups.setdefault(" ".join(text.split()), ([], text))
        if name not in works:
            works.append(name)
    return "\n".join([PREFACE, *(section(works, text) for works, text in groups.values())])


def main(flags: list[str]) -> None:
    if not flags:
        NOTICES.write_text(notices(), encoding="utf-8", newline="\n")
    elif flags != ["--check"]:
        sys.exit(__doc__)
    elif NOTICES.read_text(encoding="utf-8") != notices():
        sys.exit("NOTICES.txt is stale: run .ci/notices.py")


if __name__ == "__main__":
    main(sys.argv[1:])
