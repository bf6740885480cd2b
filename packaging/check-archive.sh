#!/usr/bin/env bash
# usage: check-archive.sh ARCHIVE [ROOT]
# Uses the archive as a user would, and leaves the pictures and reports to look at. With ROOT, a bare system such as
# debootstrap makes, it must be started by root, and works there as nobody. With a DISPLAY, it opens the window too.
set -euo pipefail

if [[ ${1:-} != --inside ]]; then
    if (($# < 1 || $# > 2)) || [[ ! -f $1 || ! -d ${2:-}/tmp ]]; then
        echo "usage: check-archive.sh ARCHIVE [ROOT]" >&2
        exit 2
    fi
    root=${2:+$(realpath "$2")}
    work=$(mktemp -d "$root/tmp/benchlens check.XXXXXX")
    cp "$1" "$work/archive.tar.gz"
    cp "$0" "$work/check"
    cp -r "$(dirname "$0")"/../tests/fixtures/{versions,models} "$work"
    # For libgit2, whose start-up looks for certificates that a bare system lacks.
    git init -q "$work/repository"
    git -C "$work/repository" -c user.name=check -c user.email=check@example.com commit -q --allow-empty -m first
    echo "Working in $work"
    inside=${work#"$root"}
    command=(env -i PATH=/usr/bin:/bin HOME="$inside" unusual.name=1 bash "$inside/check" --inside "${DISPLAY:-}")
    [[ $root ]] || exec "${command[@]}"
    chown -R 65534:65534 "$work"
    exec unshare --mount-proc="$root/proc" chroot --userspec=65534:65534 "$root" "${command[@]}"
fi

display=$2
cd
tar -xzf archive.tar.gz
top=$(echo "$PWD"/benchlens-*)
ln -s "${top##*/}/bin/benchlens" link
failures=0

# A check passes if it succeeds without a word on standard error.
check() {
    if "${@:2}" >out.log 2>error.log && [[ ! -s error.log ]]; then
        echo "ok      $1"
    else
        echo "FAILED  $1"
        cat error.log
        failures=$((failures + 1))
    fi
}

# usage: writes FILE TEXT ARGUMENT...
writes() {
    ./link "${@:3}" --output "$1" && grep -qaF "$2" "$1"
}

# usage: measures OUTPUT. A measured command must see our environment, whatever its own shell adds.
measures() {
    local side="bash -c 'env >seen.txt'" ignored='^(_|SHLVL|PWD|OLDPWD|BENCHLENS_FONTS)='
    ./link run --harness command --reference "$side" --candidate "$side" --budget 2s --output "$1" 2>run.log ||
        { cat run.log >&2 && return 1; }
    diff <(env | grep -vE "$ignored" | sort) <(grep -vE "$ignored" seen.txt | sort) >&2
}

holds_its_libraries() {
    local libraries
    libraries=$(LD_TRACE_LOADED_OBJECTS=1 "$top/libexec/ld.so" --library-path "$top/lib/glibc" "$top/libexec/benchlens") &&
        ! grep '=>' <<<"$libraries" | grep -vF "$top/" >&2
}

ignores_library_path() {
    mkdir other
    echo broken >other/libQt6Core.so.6
    command -v dot || echo broken >other/libgvc.so.6
    LD_LIBRARY_PATH=$PWD/other writes other.png PNG model models/block.xml
}

window_stays_open() {
    DISPLAY=$display timeout 8 ./link versions
    (($? == 124))
}

sides=(versions/1.0 versions/1.1)
check "libraries" holds_its_libraries
check "licences" test -s "$top/share/licenses/common-licenses/GPL-3" -a -s "$top/share/licenses/libqt6charts6/copyright"
check "compare" writes compare.md '|' compare "${sides[@]}"
check "HTML report" writes report.html 'data:image/' compare "${sides[@]}"
check "PDF report, with the font" writes report.pdf DejaVuSans compare "${sides[@]}"
check "plot" writes plot.png PNG plot "${sides[@]}" --kind speedup
check "history" ./link history versions --repository repository
for layout in down force; do
    check "model, $layout" writes "model-$layout.png" PNG model models/block.xml --layout "$layout"
done
check "catalogue" ./link import versions
check "another LD_LIBRARY_PATH" ignores_library_path
LANG=de_DE.UTF-8 check "a locale that may be missing" writes locale.png PNG plot "${sides[@]}"
check "run" measures run.md
check "run, with a report" measures run.pdf
[[ ! $display ]] || check "window" window_stays_open
((failures == 0))
