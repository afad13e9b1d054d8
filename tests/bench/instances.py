"""Scripts that use one of the components in instances.morf, so many times."""

from tools import HERE

KINDS = ("lamp", "dancer", "gauge", "tile", "fountain", "mosaic")
ARRANGEMENTS = ("array", "separate", "scattered")


def use_line(kind: str, k: int) -> str:
    """No two have the same values, and those follow no rule."""
    tint = f"#{k * 0x9E3779 % 0x1000000:06x}"
    label = str(k * 37)
    values = f'side {20 + k * k % 23}, tint "{tint}", pace {30 + k * 7 % 41}, label "{label}"'
    return f'use "{kind}" "it{k}" ({values}) {{ at ({k * k * 5 % 300}, {k * 31 % 200}) }}'


def instances_script(kind: str, arrangement: str, count: int) -> str:
    head = f'include "{HERE / "instances.morf"}"\n'
    if arrangement == "array":
        values = "side $(20 + index * index % 23), pace $(30 + index)"
        uses = f'use "{kind}" "it" count {count} ({values})'
        return f'{head}obj "all" empty {{ stack x gap 2 per 6  {uses} }}\n'
    lines = [use_line(kind, k) for k in range(count)]
    if arrangement == "separate":
        return head + "\n".join(lines) + "\n"
    # In unequal numbers, over pages that can hide.
    pages = [[line for k, line in enumerate(lines) if k * k % 7 == page] for page in (0, 1, 2, 4)]
    return head + "".join(
        f'obj "page{n}" sprite expose visible {{ size 9 9\n' + "\n".join(page) + "\n}\n"
        for n, page in enumerate(pages)
    )
