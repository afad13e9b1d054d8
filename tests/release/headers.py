"""Reads the runtime's headers."""

import hashlib
import re
from collections.abc import Iterator
from pathlib import Path

from harness import RUNTIME


def code_of(header: Path) -> str:
    return re.sub(r"/\*.*?\*/", " ", header.read_text(), flags=re.S).replace("\\\n", " ")


def public_names(text: str) -> set[str]:
    return set(re.findall(r"\b(?:morf|MORF)_[A-Za-z0-9]\w*\b(?!\.[ch]\b)", text))


def runtime_format() -> int:
    return int(re.findall(r"#define MORF_FORMAT (\d+)", code_of(RUNTIME / "morf_base.h"))[0])


def included_by(names: list[str]) -> list[str]:
    for name in names:
        found = re.findall(r'#include "(\w+\.h)"', code_of(RUNTIME / name))
        names += [other for other in found if other not in names]
    return names


def declarations(text: str) -> Iterator[str]:
    """Each macro, and each declaration or function outside any braces."""
    yield from re.findall(r"^#define .*", text, re.M)
    depth, tokens = 0, []
    for token in re.findall(r"\w+|\S", re.sub(r"^#.*|MORF_\w+_DECLS", "", text, flags=re.M)):
        tokens.append(token)
        depth += {"{": 1, "}": -1}.get(token, 0)
        ends_function = token == "}" and tokens[tokens.index("{") - 1] == ")"
        if not depth and (token == ";" or ends_function):
            yield " ".join(tokens)
            tokens = []


def private_interface() -> list[str]:
    """A line for each private declaration that generated code can see: a hash and its first name."""
    lines = set()
    for name in included_by(["morf.h", "morf_generated.h"]):
        for text in declarations(code_of(RUNTIME / name)):
            private = re.search(r"(morf|MORF)__\w+", text)
            if private:
                digest = hashlib.sha256("".join(text.split()).encode()).hexdigest()
                lines.add(f"{private[0]} {digest[:12]}")
    return sorted(lines)
