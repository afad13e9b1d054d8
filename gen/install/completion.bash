# bash completion for morf. Commands and options come from its own --help.
_morf() {
    local program=$1 word=$2 previous=$3 command=${COMP_WORDS[1]} words=
    COMPREPLY=()
    if ((COMP_CWORD == 1)); then
        words="--help --version $("$program" --help | sed -n 's/^  \([a-z]\+\) .*/\1/p')"
    elif [[ $previous == --colors ]]; then
        words="16 256 32768"
    elif [[ $previous == --panel ]]; then
        words="rgb565_le rgb565_be rgb888 bgr888 rgba bgra grey8 grey4 mono_rows mono_pages"
    elif [[ $previous == --with ]]; then
        words="cmake esp-idf lvgl sdl2 zephyr"
    elif [[ $previous == --depfile-for ]]; then
        words="make ninja cmake"
    elif [[ $previous == --encoding ]]; then
        words="UTF-8 UTF-16 EUC-JP CP932 ISO-8859-1 CP1252"
    elif [[ $previous =~ ^--(name|test|play|ticks|step|density)$ ]]; then
        return
    elif [[ $word == -* ]]; then
        words=$("$program" help "$command" 2>/dev/null | sed -n 's/^  \(-[-a-z]*\) .*/\1/p')
    else
        compopt -o filenames 2>/dev/null
        if [[ $previous == --depfile || $command$previous =~ ^(render|import)-o$ ]]; then
            mapfile -t COMPREPLY < <(compgen -f -- "$word")
        elif [[ $previous == -o || $command == init ]]; then
            mapfile -t COMPREPLY < <(compgen -d -- "$word")
        else
            mapfile -t COMPREPLY < <(compgen -o plusdirs -f -X '!*.morf' -- "$word"
                compgen -f -X '!*.json' -- "$word"
                compgen -f -X '!*.lottie' -- "$word")
        fi
        return
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}
complete -F _morf morf
