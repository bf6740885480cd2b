#pragma once

#include "tests/support/paths.h"

#include <QFile>

namespace benchlens::test {

inline void writeScript(const QString& path, const QByteArray& body)
{
    QFile::setPermissions(writeFile(path, "#!/bin/sh\n" + body),
                          QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
}

/// A script that answers as Google Benchmark does, with invented times. Each case is "name=nanoseconds", or
/// "name=crash", "=hang" or "=silent". It appends the names that it was asked for to PATH.log.
inline void writeFakeGbench(const QString& path, const QByteArray& cases)
{
    writeScript(path, "cases='" + cases + "'\n" + R"(
for option; do case $option in
    --benchmark_list_tests=true) for one in $cases; do echo "${one%=*}"; done; exit ;;
    --benchmark_filter=*) filter=${option#*=} ;;
    --benchmark_out=*) out=${option#*=} ;;
esac; done
rows=
for one in $cases; do
    name=${one%=*}
    case "|$filter|" in *"|^$name\$|"*) ;; *) continue ;; esac
    echo "$name" >>"$0.log"
    case ${one#*=} in
        crash) echo "no memory for $name" >&2; kill -KILL $$ ;;
        hang) sleep 600 & echo $! >"$0.child"; wait ;;
        silent) exit ;;
    esac
    for digit in 3 1 2; do
        rows="$rows${rows:+,}{\"name\":\"$name\",\"run_type\":\"iteration\",\"real_time\":${one#*=}.0$digit$$,\"time_unit\":\"ns\"}"
    done
done
echo "{\"context\":{\"num_cpus\":8},\"benchmarks\":[$rows]}" >"$out"
)");
}

} // namespace benchlens::test
