"""A row of instances with other values each, or the same objects written out."""

INSTANCES = 6

# @ stands for the instance's name and a dot, or for nothing.
FOUNTAIN = """
obj "%root" sprite %options {
    size $side 4  color $tint  mode wide  width 40  %drift  endmode
    obj "@smooth" lstrip vertex 12 {
        stroke 2 $tint  vertex 1 %flat  mode up  vertex 1 %wavy  endmode
    }
    obj "@hard" lstrip vertex 12 { color $tint  vertex 1 %wavy  mode up  vertex 1 %flat  endmode }
    for i 0 %drops
        obj "@drop${i}" sprite {
            size 2 $(1 + i % 3)  color $tint  at ($i, $(i * i % 7))
            mode up  at ($(i * i % 41), $(-side))  color "#fff"  endmode
        }
    endfor
    for i 0 %tiles
        const x $(i % 10 * 4)  const y $(24 + floor(i / 10) * 3)  const pick $(i * i % 13 % 3)
        if $(pick = 0)  obj "@tile${i}" sprite { at ($x, $y)  size 3 $(side / 12)  color $tint }  endif
        if $(pick = 1)  obj "@tile${i}" rect { at ($x, $y)  size 3 2  fill {$i, 200, 90, 128} }  endif
        if $(pick = 2)  obj "@tile${i}" point { at ($(x + side % 3), $y) }  endif
    endfor
}
action "@go" layer "@main"
    track "%root"  morf $side wide  trend
    for part in "@smooth" "@hard"  track $part  morf $side up  trend  endfor
    for i 0 %drops  track "@drop${i}"  wait $(1 + i)  morf $side up  trend  endfor
actend
"""


def fountain(name: str, options: str, drops: int, tiles: int, drifts: bool) -> str:
    """The component's text, or with a name that of one instance."""
    words = {
        "%root": name or "root",
        "%options": options + " expose visible" * drifts,
        "%drift": "y 5" * drifts,
        "%drops": str(drops - 1),
        "%tiles": str(tiles - 1),
        "%flat": " ".join(f"({3 * k}, 9)" for k in range(1, 12)),
        "%wavy": " ".join(f"({3 * k + 1}, {k * k % 13 + 10})" for k in range(1, 12)),
        "@": name and f"{name}.",
    }
    text = FOUNTAIN
    for word, value in words.items():
        text = text.replace(word, value)
    return text


def fountains(drops: int, tiles: int, drifts: bool, written_out: bool = False) -> str:
    shape = drops, tiles, drifts
    lines = ["screen 300 120", f'component "it" (side 0, tint "") {fountain("", "", *shape)} endcomponent']
    lines += [f'obj "p{k}" empty {{ at ({k * 50}, {30 + k * k}) }}' for k in range(INSTANCES)]
    for k in range(INSTANCES):
        side, tint = 20 + k * k % 11, f'"#{k * 0x9E3779 % 0x1000000 | 0x404040:06x}"'
        lines += ['obj "gap" sprite { size 9 9 }'] * (drifts and k == 4)
        own = fountain(f"f{k}", f'parent "p{k}"', *shape)
        lines.append(
            f"for side in {side}  for tint in {tint}  {own}  endfor  endfor"
            if written_out
            else f'use "it" "f{k}" parent "p{k}" (side {side}, tint {tint})'
        )
    plays = " ".join(f'play "f{k}.go" wait 3' for k in range(INSTANCES))
    return "\n".join([*lines, f'test "t" {plays} endtest\n'])
