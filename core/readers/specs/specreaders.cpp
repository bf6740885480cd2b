#include "core/readers/consoletext.h"
#include "core/readers/reader.h"
#include "core/readers/specs/captures.h"
#include "core/readers/specs/facts.h"
#include "core/readers/specs/specstxt.h"
#include "core/readers/text.h"

#include <QRegularExpression>

#include <array>

namespace benchlens {

namespace {

/// A tool's text output, and a part of it that nearly no other file has.
struct TextCapture {
    std::string_view mark;
    Specs (*read)(std::string_view content);
};

constexpr std::string_view rocmSmiMark = "= ROCm System Management Interface =";

/// Where two know a fact, the first counts.
constexpr std::array textCaptures = {
    TextCapture{"HSA Agents", captures::readRocminfo},
    TextCapture{"MARKET_NAME:", captures::readAmdSmi},
    TextCapture{rocmSmiMark, captures::readRocmSmi},
    TextCapture{"=NVSMI LOG=", captures::readNvidiaSmiLog},
    TextCapture{"driver_version", captures::readNvidiaSmiCsv},
    TextCapture{"memory.total", captures::readNvidiaSmiCsv},
    TextCapture{"compute_cap", captures::readNvidiaSmiCsv},
    TextCapture{"clocks.max.", captures::readNvidiaSmiCsv},
    TextCapture{"CPU(s):", captures::readLscpu},
    TextCapture{"GBps:", captures::readMachineSpec},
};

/// One file may hold the output of several commands.
Specs readTextCaptures(std::string_view content)
{
    const QByteArray plain = plainText(content);
    content = text::view(plain);
    Specs specs = isSpecsTxt(content) ? readSpecsTxt(content) : Specs();
    for (const TextCapture& capture : textCaptures) {
        if (text::contains(content, capture.mark))
            specs.add(capture.read(content));
    }
    return specs;
}

bool recognisesText(const Source& source)
{
    const std::string_view head = source.head();
    if (text::contains(head, {"\0", 1}))
        return false;
    return isSpecsTxt(head) || text::contains(head, rocmSmiMark) || !readTextCaptures(head).isEmpty();
}

Result<Parsed> readText(Source& source)
{
    Parsed parsed{.specs = readTextCaptures(source.text())};
    if (parsed.specs.isEmpty()) {
        parsed.skipped = isSpecsTxt(source.head())
                             ? "machine specs with no known value"
                             : "rocm-smi output that describes no GPU; capture it with --showallinfo";
    }
    return parsed;
}

bool isCommitHash(const Source& source)
{
    static const QRegularExpression hash("^[0-9a-f]{7,64}$");
    return source.path().endsWith("-commit-hash.txt") &&
           hash.match(text::toQString(text::trimmed(source.head()))).hasMatch();
}

Result<Parsed> readCommitHash(Source& source)
{
    const QString hash = text::toQString(text::trimmed(source.head()));
    Parsed parsed;
    parsed.specs.add({spec::libraryCommit, hash, "commit-hash", hash});
    return parsed;
}

} // namespace

std::vector<Reader> specReaders()
{
    return {captures::rocmSmiJsonReader(),
            captures::nvidiaSmiXmlReader(),
            {"commit hash", isCommitHash, readCommitHash, Reader::Needs::Head},
            {"machine specs", recognisesText, readText}};
}

} // namespace benchlens
