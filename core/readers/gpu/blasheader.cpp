#include "core/readers/gpu/blasheader.h"

#include "core/readers/consoletext.h"
#include "core/readers/text.h"

#include <QRegularExpression>

namespace benchlens {

namespace {

/// Whether "us" stands alone somewhere: a quick test that spares nearly all other lines the full one.
bool mayBeHeader(std::string_view line)
{
    const auto isEdge = [&](std::size_t at) {
        return at >= line.size() || text::contains(",;\t \"-", line.substr(at, 1));
    };
    for (const std::string_view word : {"us", "US", "Us"}) {
        for (std::size_t at = line.find(word); at != std::string_view::npos; at = line.find(word, at + 1)) {
            if ((at == 0 || isEdge(at - 1)) && isEdge(at + word.size()))
                return true;
        }
    }
    return false;
}

QString columnName(const QString& written)
{
    static const QRegularExpression library("^(roc|hip)blas(lt)?-");
    static const QRegularExpression operand("^(trans|scale|amax)[a-d]$");
    QString name = written.toLower().remove(library);
    if (operand.match(name).hasMatch())
        return name.chopped(1) + name.back().toUpper();
    return name.size() == 1 || name == u"kl" || name == u"ku" ? name.toUpper() : name;
}

} // namespace

std::optional<BlasHeader> BlasHeader::parse(std::string_view line)
{
    constexpr std::size_t longestHeader = 4096;
    if (line.size() > longestHeader || !mayBeHeader(line))
        return std::nullopt;
    static const QRegularExpression lead(R"(^(?:(#)|\[(\d+)\]:?)\s*)");
    static const QRegularExpression library(R"((rocblas|hipblaslt|hipblas)-(gflops|gb/s|us)\b)");
    BlasHeader header{.toolkit = library.match(text::toQString(line).toLower()).captured(1),
                      .separator = separatorOfHeader(line)};
    for (const std::string_view cell : splitLogCells(line, header.separator)) {
        QString name = text::toQString(cell);
        if (const auto match = lead.match(name); header.names.isEmpty() && match.hasMatch()) {
            header.condensed = match.hasCaptured(1);
            header.solution = match.hasCaptured(2) ? match.captured(2).toInt() : -1;
            name = name.sliced(match.capturedLength());
        }
        header.names << columnName(name);
    }
    // hipBLASLt keeps adding readings, always after the problem's arguments and its own options.
    static const QRegularExpression lastOption("use_gpu_timer|gflops|us");
    if (header.solution >= 0 && header.names.contains("compute_type")) {
        const qsizetype first = header.names.indexOf(lastOption);
        header.firstReading = first > header.names.indexOf("compute_type") ? first : -1;
    }
    if (header.toolkit.isEmpty() && (header.names.contains("incx") || header.names.contains("lda")))
        header.toolkit = "rocblas";
    return !header.toolkit.isEmpty() && header.names.contains("us") ? std::optional(header) : std::nullopt;
}

} // namespace benchlens
