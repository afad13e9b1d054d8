#compdef morf
# Commands and options come from morf's own --help.
local -a choices
if ((CURRENT == 2)); then
    choices=(${(f)"$($words[1] --help | sed -n 's/^  \([a-z]\+\) .*  \(.*\)/\1:\2/p')"})
    _describe command choices
elif [[ $words[CURRENT-1] == --colors ]]; then
    compadd 16 256 32768
elif [[ $words[CURRENT-1] == --panel ]]; then
    compadd rgb565_le rgb565_be rgb888 bgr888 rgba bgra grey8 grey4 mono_rows mono_pages
elif [[ $words[CURRENT-1] == --with ]]; then
    compadd cmake esp-idf lvgl sdl2 zephyr
elif [[ $words[CURRENT-1] == --depfile-for ]]; then
    compadd make ninja cmake
elif [[ $words[CURRENT-1] == --(name|test|play|ticks|step|density|encoding) ]]; then
    _message value
elif [[ $words[CURRENT] == -* ]]; then
    choices=(${(f)"$($words[1] help $words[2] 2>/dev/null |
        sed -n 's/^  \(-[-a-z]*\) [^ ]* *\(.*\)/\1:\2/p')"})
    _describe option choices
elif [[ $words[CURRENT-1] == (-o|--depfile) || $words[2] == init ]]; then
    _files
else
    _files -g '*.(morf|json|lottie)'
fi
