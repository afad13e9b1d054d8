#!/bin/sh
# duel.sh MORF DUEL: the rival's art, moves and hit boxes are the bank's, whatever was compiled in.
set -eu
morf=$(realpath "$1")
duel=$(realpath "$2")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -R examples/duel/. "$work"
cd "$work"

# bout EXPECTED: compiles the rival as he now is, and looks for a line in what the duel says.
bout() {
    "$morf" compile rival.morf --bank -o .
    "$duel" rival.bank >said 2>&1 || true
    grep -q "$1" said || { echo "duel.sh: no \"$1\" in:" && cat said && exit 1; } >&2
}

bout "the fox wins"
grep -q "the fox is hit, and has 65 left" said
grep -q 'move says "stamp"' said
mv last-blow.png first.png

sed -i.old 's/x -6/x 60/; s/x 4 /x 60/' rival.morf
bout "says"
if grep -q "the fox is hit" said; then
    echo "duel.sh: a rival who leaps back still lands a blow" >&2
    exit 1
fi
mv rival.morf.old rival.morf

cp art/toad/smoke1.png art/toad/damage0.png
bout "the fox wins"
if cmp -s first.png last-blow.png; then
    echo "duel.sh: the bank's art was not drawn" >&2
    exit 1
fi

# With a staff that reaches across the bridge and no body to hit, as Notepad would save it.
printf '\357\273\277strike attack 3 3 0 -50 200 0\r\n' >rival.hits
bout "the rival wins"

echo "strike uppercut 0 0 0 0 1 1" >rival.hits
bout "hit boxes are missing or wrong"
echo "duel: the bank decides"
