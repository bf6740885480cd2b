#include "tests/fuzz/fuzzinput.h"

#include <cstdint>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    static const QString fixtures = qEnvironmentVariable("BENCHLENS_FIXTURES", "tests/fixtures");
    const QByteArray input(reinterpret_cast<const char*>(data), static_cast<qsizetype>(size));
    if (const QString broken = benchlens::fuzz::exercise(input, fixtures); !broken.isEmpty())
        qFatal("%s", qPrintable(broken));
    return 0;
}
