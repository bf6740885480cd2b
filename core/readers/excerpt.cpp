#include "core/readers/excerpt.h"

#include "core/readers/source.h"
#include "core/readers/text.h"

namespace benchlens {

Result<Excerpt> readExcerpt(const QString& path, int line, const Progress& progress)
{
    constexpr int linesAround = 300;
    constexpr std::size_t longestLine = 2000;
    auto source = Source::open(path, {}, {}, progress);
    if (!source)
        return Failure(source.error());
    if (const auto loaded = line > 1 ? source->load() : Result<void>(); !loaded)
        return Failure(loaded.error());

    Excerpt excerpt{.firstLine = std::max(1, line - linesAround)};
    for (const auto [content, number] : text::Lines(source->text())) {
        if (number > line + linesAround)
            break;
        if (number >= excerpt.firstLine)
            excerpt.lines << text::toQString(content.substr(0, longestLine)) +
                                 (content.size() > longestLine ? " …" : "");
    }
    return excerpt;
}

} // namespace benchlens
