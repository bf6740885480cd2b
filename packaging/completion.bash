# shellcheck shell=bash
# Completion for benchlens. Commands, options and their choices come from the program's own help.

# Prints the words that the help offers as the option's value: "--test <test>  auto, mwu, moods. ...".
_benchlens_choices() {
    local option=$1 help=$2
    tr -s ' \n' ' ' <<<"$help" |
        sed -nE "s/.* $option(, --[a-z-]+)* <[^>]*> ([a-z]+(, [a-z]+)+).*/\2/p" | tr -d ,
}

_benchlens() {
    local program=$1 current=$2 previous=$3 commands word help words=
    local command=()
    commands=$("$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p')
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        if grep -qxFe "$word" <<<"$commands"; then
            command=("$word")
            break
        fi
    done
    help=$("$program" "${command[@]}" --help)

    if [[ $current == -* ]]; then
        words=$(grep -oE '^  (--?[a-z-]+(, )?)+' <<<"$help" | grep -oE -e '--[a-z-]+')
    elif [[ $previous =~ ^--[a-z-]+$ ]]; then
        words=$(_benchlens_choices "$previous" "$help")
    elif ((${#command[@]} == 0)); then
        words=$commands
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

# With nothing to offer, file names are completed.
complete -o default -F _benchlens benchlens
