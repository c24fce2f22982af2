"""Checks our MP4s with ffprobe, and compares what Chromium plays with PNGs of the same frames.

video.py BINARY
"""

import json
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from browser import ask_chromium
from PIL import Image

TITLE = 'a=b; $(x) "%d" \\ <é>'
REQUESTS = {
    # Odd sides, and the colours that a wrong matrix shifts most.
    "colours": [
        *("animate", "--random=5x3", "--scale=61", "--colors=blue,lime,red"),
        *("--generations=9", "--delay=100", "--hold=1250"),
    ],
    "glow": ["animate", "--preset=blog", "--generations=19"],
    "tree": ["tree", "--depth=2", "--scale=1", "--hold=1000", f"--title={TITLE}"],
}
STREAM = {
    "codec_name": "h264",
    "pix_fmt": "yuv420p",
    "chroma_location": "center",
    "color_range": "tv",
    "color_space": "bt709",
    "color_primaries": "bt709",
    "color_transfer": "iec61966-2-1",
}
# Half of the longest time that one frame of a video shows.
TOLERANCE_SECONDS = 0.06
# The mean difference of a channel, of 255. Blurred edges make up to 4, and the wrong matrix over 10.
TOLERANCE_LEVELS = 5.0


@dataclass
class Video:
    name: str
    report: dict[str, Any]
    frames: list[Path]
    seconds: float


def render(binary: str, folder: Path, name: str) -> Video:
    command = [binary, *REQUESTS[name], "--quiet", "--json", f"--frames={name}", f"{name}.mp4"]
    report = json.loads(subprocess.check_output(command, cwd=folder))
    frames = sorted((folder / name).iterdir())
    assert len(frames) == report["frames"], (name, len(frames))
    milliseconds = 0
    for path in frames:
        with Image.open(path) as frame:
            milliseconds += int(frame.info["Delay"].removesuffix(" ms"))
    return Video(name, report, frames, milliseconds / 1000)


def probe(file: Path, video: Video) -> None:
    command = ["ffprobe", "-v", "error", "-of", "json", "-show_streams", "-show_format", str(file)]
    found = json.loads(subprocess.check_output(command))
    (stream,) = found["streams"]
    expected = {**STREAM, "width": video.report["width"], "height": video.report["height"]}
    assert {key: stream.get(key) for key in expected} == expected, stream
    assert stream["width"] % 2 == stream["height"] % 2 == 0, stream
    assert abs(float(stream["duration"]) - video.seconds) <= TOLERANCE_SECONDS, (stream, video.seconds)
    assert found["format"]["tags"]["comment"] == video.report["alt"], found["format"]

    data = file.read_bytes()
    assert len(data) == video.report["bytes"]
    assert data.index(b"moov") < data.index(b"mdat"), "the index is not first"


def play(folder: Path, videos: list[Video]) -> None:
    asked = [
        {"file": f"{one.name}.mp4", "stills": [f"{one.name}/{one.frames[at].name}" for at in (0, -1)]}
        for one in videos
    ]
    (folder / "videos.json").write_text(json.dumps(asked))
    shutil.copy(Path(__file__).with_suffix(".html"), folder)
    found = ask_chromium(folder, "video.html")
    assert "error" not in found, found
    for video, seen in zip(videos, found["videos"], strict=True):
        assert (seen["width"], seen["height"]) == (video.report["width"], video.report["height"]), seen
        assert abs(seen["seconds"] - video.seconds) <= TOLERANCE_SECONDS, (seen, video.seconds)
        assert max(seen["differences"]) < TOLERANCE_LEVELS, (video.name, seen)
        print(f"Chromium plays {video.name}.mp4 for {seen['seconds']} s, off by {max(seen['differences']):.1f} levels")


def check_max_bytes(binary: str, folder: Path) -> None:
    limit = (folder / "glow.mp4").stat().st_size // 2
    command = [binary, *REQUESTS["glow"], "--quiet", f"--max-bytes={limit}", "--format=mp4", "-"]
    size = len(subprocess.check_output(command))
    assert limit / 2 < size <= limit, (size, limit)
    print(f"--max-bytes={limit} gives {size} bytes")


def main(binary: str) -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        folder = Path(temporary)
        videos = [render(binary, folder, name) for name in REQUESTS]
        assert videos[0].seconds == 2.15, videos[0]
        for video in videos:
            probe(folder / f"{video.name}.mp4", video)
        play(folder, videos)
        check_max_bytes(binary, folder)


if __name__ == "__main__":
    main(*sys.argv[1:])
