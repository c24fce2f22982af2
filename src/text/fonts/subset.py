#!/usr/bin/env python3
"""Makes the embedded fonts from their published files, keeping only what octoviz sets.

It needs npm, fonttools with brotli, and Debian's fonts-jetbrains-mono and fonts-dejavu-core.
A character that is left out here is set in DejaVu Sans Bold, which keeps all of its own.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
DEBIAN = Path("/usr/share/fonts/truetype")
NPM_PACKAGES = ["inter-ui@4.1.1", "@fontsource/noto-emoji@5.3.2"]

LATIN = "20-7e,a0-17f"
MORE_ALPHABETS = "192,1a0-1a1,1af-1b0,218-21b,300-30c,323,326-328,384-3ce,400-45f,490-491,1e9e-1ef9"
PUNCTUATION = "2007-200a,2010-2027,202f-203a,2044,2070-208e,20ac,2116,2122"
ARROWS = "2190-21bb,21d0-21d5"
MATHEMATICS = "2200-222b,2248,2260-226b,2295-2299,22bb,22c5,22ee-22f1,2308-230b"
SHAPES = "25a0-25cf,2605-2606,2713-2718"
SYMBOLS = f"{PUNCTUATION},{ARROWS},{MATHEMATICS},{SHAPES}"
EMOJI = "🐙🦑🐠🐟🦀🐍🐛🌊⭐🌟✨💫🎄🎅🎁🔔🦌⛄🌲🌳💻🖥🤖🧮🔢🧩🔍🔁💡🔦⚡🔥💥🚀🎉🏆📈⏱✅❌👀🤔🤯"


def subset(source: Path, name: str, unicodes: str, features: str) -> None:
    options = [
        f"--unicodes={unicodes}",
        f"--layout-features={features}",
        f"--output-file={HERE / name}",
        f"--flavor={'none' if name.endswith('.ttf') else name.split('.')[1]}",
        "--no-hinting",
        "--drop-tables+=MATH,FFTM",
        # It is the box that stands for a missing character.
        "--notdef-outline",
    ]
    subprocess.check_call([sys.executable, "-m", "fontTools.subset", source, *options])


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.check_call(["npm", "install", "--silent", "--prefix", folder, *NPM_PACKAGES])
        modules = Path(folder) / "node_modules"
        # Contextual alternates are left out: they would turn a user's "3x2" into "3×2".
        for weight in ["Regular", "SemiBold"]:
            inter = modules / f"inter-ui/web/Inter-{weight}.woff2"
            unicodes = f"{LATIN},{MORE_ALPHABETS},{SYMBOLS}"
            subset(inter, f"Inter-{weight}.ttf", unicodes, "kern,mark,tnum")
        emoji = modules / "@fontsource/noto-emoji/files/noto-emoji-emoji-600-normal.woff2"
        subset(emoji, "NotoEmoji.ttf", ",".join(f"{ord(one):x}" for one in EMOJI), "")
    # The tests read these.
    for name in ["sample.woff", "sample.woff2"]:
        subset(HERE / "Inter-Regular.ttf", name, "20,30,31,41,44,49,56", "kern,tnum")
    # With no ligatures, code is shown one character at a time.
    for name in ["JetBrainsMono-Regular.ttf", "JetBrainsMono-Bold.ttf"]:
        subset(DEBIAN / "jetbrains-mono" / name, name, f"{LATIN},{SYMBOLS}", "")
    subset(DEBIAN / "dejavu/DejaVuSans-Bold.ttf", "DejaVuSans-Bold.ttf", "*", "*")


if __name__ == "__main__":
    main()
