"""Capitals and digits as pen strokes. The base language has no text, so labels are pictures."""

from paint import Shape, stroke, union

# A stroke is a run of points on a grid 4 wide and 6 high, each written as two digits: x, then y.
STROKES = {
    "A": "06 01 10 30 41 46, 04 44",
    "B": "03 33 44 45 36 06 00 30 41 42 33",
    "C": "41 30 10 01 05 16 36 45",
    "D": "00 30 41 45 36 06 00",
    "E": "40 00 06 46, 03 33",
    "F": "40 00 06, 03 33",
    "G": "41 30 10 01 05 16 36 45 43 23",
    "H": "00 06, 40 46, 03 43",
    "I": "10 30, 20 26, 16 36",
    "K": "00 06, 40 13 46, 03 13",
    "L": "00 06 46",
    "M": "06 00 23 40 46",
    "N": "06 00 46 40",
    "O": "10 30 41 45 36 16 05 01 10",
    "P": "06 00 30 41 42 33 03",
    "R": "06 00 30 41 42 33 03, 23 46",
    "S": "41 30 10 01 02 13 33 44 45 36 16 05",
    "T": "00 40, 20 26",
    "U": "00 05 16 36 45 40",
    "V": "00 26 40",
    "W": "00 06 23 46 40",
    "X": "00 46, 40 06",
    "Y": "00 23 40, 23 26",
    "Z": "00 40 06 46",
    "0": "10 30 41 45 36 16 05 01 10",
    "1": "11 20 26, 16 36",
    "2": "01 10 30 41 42 05 06 46",
    "3": "01 10 30 41 42 33 23, 33 44 45 36 16 05",
    "4": "20 04 44, 33 36",
    "5": "40 00 02 32 43 45 36 16 05",
    "6": "30 10 01 05 16 36 45 44 33 03",
    "7": "00 40 41 16",
    "8": "13 02 01 10 30 41 42 33 13 04 05 16 36 45 44 33",
    "9": "16 36 45 41 30 10 01 02 13 43",
    ".": "16 16",
    " ": "",
}


def lettering(
    text: str, left: float, top: float, unit: float, pitch: float, weight: float
) -> Shape:
    """`unit` is the side of a grid square, and `pitch` the distance from a letter to the next."""

    def letter(character: str, start: float) -> Shape:
        runs = [run.split() for run in STROKES[character].split(",") if run]
        points = [
            [(start + int(x) * unit, top + int(y) * unit) for x, y in map(tuple, run)]
            for run in runs
        ]
        return union(lambda x, y: pitch, *(stroke(run, weight) for run in points))

    letters = [letter(character, left + i * pitch) for i, character in enumerate(text)]
    first = left + 2 * unit - pitch / 2
    return lambda x, y: letters[min(max(int((x - first) / pitch), 0), len(text) - 1)](x, y)
