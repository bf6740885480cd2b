#include "core/readers/harnesses/harnessreaders.h"

namespace benchlens {

std::vector<Reader> harnessReaders()
{
    using namespace harness;
    // pytest-benchmark comes before Google Benchmark: its free-form members can hold any key.
    return {nvbenchReader(), nvbenchSamplesReader(), pytestReader(), googleJsonReader(), hyperfineReader(),
            jmhReader(),     googleCsvReader(),      goReader()};
}

} // namespace benchlens
