"""same_picture.py WANTED.png OTHER.png...: fails unless all have the same red, green and blue."""

import sys
from pathlib import Path

from pictures import read_png

if __name__ == "__main__":
    wanted = read_png(Path(sys.argv[1]))
    for other in sys.argv[2:]:
        if read_png(Path(other)) != wanted:
            sys.exit(f"{other} differs from {sys.argv[1]}")
