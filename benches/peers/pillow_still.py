#!/usr/bin/env python3
"""Saves a picture as Pillow does at 255 colours, with its best compression.

pillow_still.py IN.png OUT.png
"""

import sys

from PIL import Image

if __name__ == "__main__":
    picture = Image.open(sys.argv[1])
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    picture.convert(mode).quantize(255).save(sys.argv[2], optimize=True)
