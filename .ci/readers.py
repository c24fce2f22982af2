"""Checks the files that octoviz writes against their specifications, and with other decoders.

readers.py BINARY

Needs Pillow, ffmpeg, gifsicle, pngcheck, webpinfo, img2sixel, a C compiler and stb_image.h.
"""

import hashlib
import json
import struct
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageSequence

# Each is written in every moving format, and all must show the same frames.
REQUESTS = [
    "animate",
    "animate --random 3x1 --scale 1 --generations 12 --plays 1",
    "animate --random 150x110 --scale 3 --generations 6",
    "animate --random 150x110 --scale 3 --generations 6 --optimize",
    "animate --random 64x64 --generations 20",
    "animate --waves --scale 5 --generations 6 --optimize",
    "animate --preset blog --waves --generations 3 --hold 900 --plays 3",
    "animate --style round --scale 13 --start 480 --generations 40 --delay 100 --optimize",
    "tree --scale 0.5 --depth 5 --delay 500",
    "trace --scale 0.5 --delay 500 --optimize",
]
# GIFs with enough codes in a frame to reach stb_image's limit on a full LZW table.
FULL_TABLES = [
    f"animate --generations 2 {flags} {effort}"
    for flags in [
        "--scale 100",
        "--scale 400",
        "--random 16x16 --scale 32",
        "--random 32x32 --scale 20",
        "--random 200x200 --scale 3 --caption",
        "--random 60x60 --scale 50",
        "--random 100x100 --start 300",
        "--random 500x500 --scale 2",
        "--random 600x600 --scale 1",
        "--random 20000x2 --scale 3",
        "--preset blog",
        "--style round --scale 64",
        "--style glow --scale 64",
    ]
    for effort in ["", "--optimize"]
]
STILLS = ["tree", "tree --transparent --title é<&>", "animate --generations 0"]
LARGEST_PNG_CHUNK = 8_000_000
CHECKERS = {"gif": ["gifsicle", "--info"], "apng": ["pngcheck", "-q"], "webp": ["webpinfo", "-diag"]}


def quietly(*command: str | Path, given: bytes = b"") -> bytes:
    """The output of a program that must neither fail nor complain."""
    done = subprocess.run(command, input=given, capture_output=True, check=False)
    complaint = done.stderr or b"Warning" in done.stdout[:4096]
    assert done.returncode == 0 and not complaint, (command, done.stderr, done.stdout[:400])
    return done.stdout


def sub_blocks(data: bytes, at: int) -> tuple[bytes, int]:
    parts = []
    while size := data[at]:
        parts.append(data[at + 1 : at + 1 + size])
        at += 1 + size
    return b"".join(parts), at + 1


def lzw_pixels(code_size: int, data: bytes) -> int:
    """Counts the pixels of GIF image data, which must start with a clear code and end at its end code."""
    clear, at, pixels, before = 1 << code_size, 0, 0, 0
    lengths = [1] * clear + [0, 0]
    while True:
        width = min(len(lengths).bit_length(), 12)
        code = int.from_bytes(data[at // 8 : at // 8 + 3], "little") >> at % 8 & (1 << width) - 1
        assert at > 0 or code == clear
        at += width
        if code == clear + 1:
            assert (at + 7) // 8 == len(data)
            return pixels
        if code == clear:
            del lengths[clear + 2 :]
            before = 0
            continue
        if before and len(lengths) < 4096:
            lengths.append(before + 1)
        before = lengths[code]
        pixels += before


def gif_frames(data: bytes) -> Iterator[tuple[int, int, int, int]]:
    assert data[:6] == b"GIF89a" and data[10] & 0x80
    at, controls = 13 + 3 * (2 << (data[10] & 7)), 0
    while data[at] != 0x3B:
        if data[at] == 0x21:
            label, (body, at) = data[at + 1], sub_blocks(data, at + 2)
            assert {0xF9: len(body) == 4, 0xFE: len(body) <= 255, 0xFF: body[:12] == b"NETSCAPE2.0\1"}[label]
            controls += label == 0xF9
        else:
            mark, left, top, width, height, flags, code_size = struct.unpack_from("<B4HBB", data, at)
            body, at = sub_blocks(data, at + 11)
            assert (mark, flags, controls) == (0x2C, 0, 1) and 2 <= code_size <= 8
            assert lzw_pixels(code_size, body) == width * height
            controls = 0
            yield left, top, width, height
    assert at == len(data) - 1


def apng_frames(data: bytes) -> Iterator[tuple[int, int, int, int]]:
    names: list[bytes] = []
    at, numbers, promised = 8, [], 0
    while at < len(data):
        size, name = struct.unpack_from(">I4s", data, at)
        body, at = data[at + 8 : at + 8 + size], at + 12 + size
        assert size <= LARGEST_PNG_CHUNK
        if name not in names[-1:]:  # One image's data may fill several chunks.
            names.append(name)
        if name == b"acTL":
            promised = int.from_bytes(body[:4], "big")
        if name in (b"fcTL", b"fdAT"):
            numbers.append(int.from_bytes(body[:4], "big"))
        if name == b"fcTL":
            _, width, height, left, top, _, _, _, _ = struct.unpack(">5I2H2B", body)
            yield left, top, width, height
    first = min(names.index(b"fcTL"), names.index(b"IDAT"))
    assert b"acTL" in names[:first] and numbers == list(range(len(numbers)))
    assert names[first:] in (
        [b"fcTL", b"IDAT"] + [b"fcTL", b"fdAT"] * (promised - 1) + [b"IEND"],
        [b"IDAT"] + [b"fcTL", b"fdAT"] * promised + [b"IEND"],
    )


def webp_frames(data: bytes) -> Iterator[tuple[int, int, int, int]]:
    assert struct.unpack_from("<4sI4s", data) == (b"RIFF", len(data) - 8, b"WEBP")
    at, names = 12, []
    while at < len(data):
        name, size = struct.unpack_from("<4sI", data, at)
        body, at = data[at + 8 : at + 8 + size], at + 8 + size + size % 2
        names.append(name)
        if name == b"ANMF":
            assert body[16:20] == b"VP8L"
            left, top, width, height = (int.from_bytes(body[n : n + 3], "little") for n in (0, 3, 6, 9))
            yield 2 * left, 2 * top, width + 1, height + 1
    assert at == len(data) and names == [b"VP8X", b"ANIM"] + [b"ANMF"] * (len(names) - 3) + [b"XMP "]


class Shown(NamedTuple):
    """What a reader makes of a file."""

    pixels: bytes
    delays: tuple[int, ...]


def by_pillow(path: Path) -> Shown:
    pixels, delays = hashlib.sha256(), []
    with Image.open(path) as animation:
        for frame in ImageSequence.Iterator(animation):
            if frame.tell() == 0 and frame.info.get("default_image"):
                continue
            pixels.update(frame.convert("RGBA").tobytes())
            delays.append(round(frame.info["duration"]))
    return Shown(pixels.digest(), tuple(delays))


def check(binary: str, request: str, path: Path) -> Shown:
    """Checks one file against its specification, its own checker and ffmpeg."""
    kind = path.suffix[1:]
    report = json.loads(quietly(binary, *request.split(), "--quiet", "--json", path))
    size = report["width"], report["height"]
    frames = list({"gif": gif_frames, "apng": apng_frames, "webp": webp_frames}[kind](path.read_bytes()))
    assert len(frames) == report["frames"] and frames[0] == (0, 0, *size)
    assert all(left + width <= size[0] and top + height <= size[1] for left, top, width, height in frames)
    quietly(*CHECKERS[kind], path)

    shown = by_pillow(path)
    if kind != "webp":  # Debian's ffmpeg has no decoder for animated WebP
        raw = ("-fps_mode", "passthrough", "-f", "rawvideo", "-pix_fmt", "rgba", "-")
        pixels = quietly("ffmpeg", "-nostdin", "-v", "warning", "-i", path, *raw)
        assert hashlib.sha256(pixels).digest() == shown.pixels, f"ffmpeg differs on the {kind} of: {request}"
    return shown


def main(binary: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        gif, png, stb = (Path(folder, name) for name in ("out.gif", "still.png", "stb_frames"))
        quietly("cc", "-O1", "-w", Path(__file__).with_name("stb_frames.c"), "-o", stb)

        def by_stb() -> bytes:
            return hashlib.sha256(quietly(stb, given=gif.read_bytes())).digest()

        for request in REQUESTS:
            results = {check(binary, request, Path(folder, f"out.{kind}")) for kind in CHECKERS}
            assert len(results) == 1, f"the formats differ for: {request}"
            assert by_stb() == results.pop().pixels, f"stb_image fails: {request}"
            print(f"read alike in every format: {request}")
        quietly(binary, "tree", "--quiet", "--scale", "0.5", "--delay", "5000", gif)
        quietly("img2sixel", "--static", gif)
        print("libsixel reads a GIF with a long comment")
        for request in FULL_TABLES:
            quietly(binary, *request.split(), "--quiet", "--json", gif)
            assert by_stb() == by_pillow(gif).pixels, f"stb_image fails: {request}"
            print(f"stb_image reads: {request}")
        for request in STILLS:
            quietly(binary, *request.split(), "--quiet", png)
            quietly("pngcheck", "-q", png)
            print(f"a valid PNG: {request}")


if __name__ == "__main__":
    main(*sys.argv[1:])
