#include "core/readers/harnesses/goevents.h"

#include "core/readers/consoletext.h"
#include "core/readers/jsonparser.h"
#include "core/readers/text.h"

#include <map>

namespace benchlens::harness {

namespace {

void append(GoOutput& output, std::string_view piece, int line)
{
    for (const char character : piece) {
        if (output.text.isEmpty() || output.text.endsWith('\n'))
            output.fileLines.push_back(line);
        output.text += character;
    }
}

} // namespace

bool holdsGoEvents(const Source& source)
{
    const std::string_view head = source.head();
    return text::contains(head, "\"Action\"") &&
           (text::contains(head, "\"Benchmark") || text::contains(head, "\"goarch: ")) &&
           hasEarlyLine(source, [](std::string_view line) {
               return line.starts_with('{') && text::contains(line, "\"Action\"") &&
                      text::contains(line, "\"Output\"");
           });
}

GoOutput outputOfGoEvents(const Source& source)
{
    GoOutput all;
    std::vector<GoOutput> packages;
    std::map<std::string, std::size_t> indexOfPackage;
    std::pmr::monotonic_buffer_resource arena;
    json::Parser parser(arena);
    for (const auto [line, number] : text::Lines(source.text())) {
        // The compiler's messages come between the events.
        if (!text::trimmed(line).starts_with('{') && !text::contains(line, "ns/op"))
            continue;
        arena.release();
        const auto event = parser.parseValue(line);
        if (!event) {
            all.problems.push_back(source.problem(number, event.error().message));
            continue;
        }
        const auto place = indexOfPackage.try_emplace(std::string((*event)["Package"].text), packages.size());
        packages.resize(indexOfPackage.size());
        append(packages[place.first->second], (*event)["Output"].text, number);
    }
    for (const GoOutput& package : packages) {
        if (!all.text.isEmpty() && !all.text.endsWith('\n'))
            all.text += '\n';
        all.text += package.text;
        all.fileLines.insert(all.fileLines.end(), package.fileLines.begin(), package.fileLines.end());
    }
    return all;
}

} // namespace benchlens::harness
