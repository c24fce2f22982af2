#!/usr/bin/env python3
"""Checks the rules of docs/architecture.md that the compiler does not. Test code is exempt.

No modules import each other in a circle, and nothing outside `encode` tests a format by name.
"""

import re
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
ROOTS = [PROJECT / "src", *sorted(PROJECT.glob("crates/*/src"))]
FORMAT_TEST = re.compile(r"[=!]= (Some\()?Format::|Format::\w+\)* (=>|\|)|matches!\([^;]*Format::")

Module = tuple[str, ...]


def read_modules(root: Path) -> dict[Module, str]:
    """The code of each module, without comments or tests."""
    modules = {}
    for file in sorted(root.rglob("*.rs")):
        if file.stem not in ("main", "tests", "rules", "samples"):
            code = file.read_text().split("#[cfg(test)]\nmod tests {")[0]
            parts = file.relative_to(root).with_suffix("").parts
            modules[parts[:-1] if file.stem in ("mod", "lib") else parts] = re.sub("//.*", "", code)
    return modules


def paths_in(code: str) -> Iterator[list[str]]:
    """Each path that starts with `crate`, `super` or follows `use`, with braces expanded."""
    for tree in re.findall(r"\buse ([^;]+);", code):
        tree = re.sub(r" as \w+|\s", "", tree)
        while inner := re.search(r"([\w:]*)\{([^{}]*)\}", tree):
            expanded = ",".join(inner[1] + name for name in inner[2].split(",") if name)
            tree = tree[: inner.start()] + expanded + tree[inner.end() :]
        yield from (path.split("::") for path in tree.split(","))
    yield from (path.split("::") for path in re.findall(r"\b(?:crate|super)(?:::\w+)+", code))


def resolve(path: list[str], start: Module, modules: dict[Module, str]) -> Module:
    """The module that defines what `path` names, through any imports on the way."""
    for name in path:
        if name == "crate":
            start = ()
        elif name == "super":
            start = start[:-1]
        elif (*start, name) in modules:
            start = (*start, name)
        else:
            for imported in paths_in(modules.get(start, "")):
                if imported[-1] == name and imported != path:
                    return resolve(imported, start, modules)
            break
    return start


def circles(modules: dict[Module, str]) -> Iterator[str]:
    """Compares siblings. What a file in a folder imports counts for the whole folder."""
    imports: dict[Module, set[Module]] = {}
    for module, code in modules.items():
        for path in paths_in(code):
            target = resolve(path, module, modules)
            for depth, (ours, theirs) in enumerate(zip(module, target), 1):
                if ours != theirs:
                    imports.setdefault(module[:depth], set()).add(target[:depth])
                    break
    while True:
        try:
            TopologicalSorter(imports).prepare()
            return
        except CycleError as error:
            circle = error.args[1][::-1]
            imports[circle[0]].remove(circle[1])
            yield " imports ".join("::".join(module) for module in circle)


def main() -> int:
    faults: list[str] = []
    for root in ROOTS:
        modules = read_modules(root)
        faults += (f"{root.relative_to(PROJECT)}: {circle}" for circle in circles(modules))
        for module, code in modules.items():
            if module[:1] != ("encode",) and FORMAT_TEST.search(code):
                faults.append(f"{'::'.join(module)} tests a format by name: ask its table instead")
    print("\n".join(faults) or "no imports in a circle, and no format is tested by name")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
