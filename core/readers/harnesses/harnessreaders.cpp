#include "core/readers/harnesses/harnessreaders.h"

namespace benchlens {

std::vector<Reader> harnessReaders()
{
    using namespace harness;
    // pytest-benchmark comes before Google Benchmark: its free-form members can hold any key.
    // Console output comes last, since the other formats can quote it.
    return {nvbenchReader(),       nvbenchSamplesReader(), pytestReader(),
            googleJsonReader(),    hyperfineReader(),      jmhReader(),
            primbenchJsonReader(), goEventsReader(),       googleCsvReader(),
            primbenchCsvReader(),  jmhCsvReader(),         goReader(),
            googleConsoleReader(), jmhConsoleReader()};
}

} // namespace benchlens
