#!/usr/bin/env python3
"""Cuts down the three faces that only ever set octoviz's own words. It needs fonttools.

Users' titles are set in DejaVu Sans Bold, which is embedded whole, from the `dejavu` crate.
A figure that uses a character outside these ranges draws a box and warns: add it, and run this.
"""

import json
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
FACES = ["DejaVuSans.ttf", "DejaVuSansMono.ttf", "DejaVuSansMono-Bold.ttf"]
RANGES = {
    "Latin": "20-7e,a0-17f",
    "punctuation": "2010-2027,2030-203a,2044",
    "superscripts and subscripts": "2070-208e",
    "arrows": "2190-21bb,21d0-21d5",
    "mathematics": "2200-222b,2248,2260-226b,2295-2299,22bb,22c5,22ee-22f1,2308-230b",
    "shapes": "25a0-25cf",
    "stars, ticks and crosses": "2605-2606,2713-2718",
}


def whole_fonts() -> Path:
    """The folder in which the `dejavu` crate has its fonts."""
    command = ["cargo", "metadata", "--format-version=1"]
    packages = json.loads(subprocess.check_output(command, cwd=HERE))["packages"]
    crate = next(package for package in packages if package["name"] == "dejavu")
    return next(Path(crate["manifest_path"]).parent.rglob(FACES[0])).parent


def main() -> None:
    source = whole_fonts()
    for face in FACES:
        options = [
            f"--unicodes={','.join(RANGES.values())}",
            f"--output-file={HERE / face}",
            # Text is neither hinted nor shaped, and a missing character is drawn as a box.
            "--no-hinting",
            "--drop-tables+=GDEF,GPOS,GSUB,MATH,kern,FFTM",
            "--notdef-outline",
        ]
        subprocess.check_call([sys.executable, "-m", "fontTools.subset", source / face, *options])


if __name__ == "__main__":
    main()
