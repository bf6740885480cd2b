#include "core/readers/consoletext.h"
#include "core/readers/delimited.h"
#include "core/readers/inference/llamabench.h"
#include "core/readers/inference/results.h"
#include "core/readers/json.h"
#include "core/readers/text.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace benchlens::inference::llama {

namespace {

enum class Format { Other, Json, Csv, Markdown };

std::vector<std::string_view> markdownCells(std::string_view line)
{
    line = text::trimmed(line);
    if (line.size() < 2 || !line.starts_with('|') || !line.ends_with('|'))
        return {};
    return text::split(line.substr(1, line.size() - 2), '|');
}

/// The tool pads its cells and escapes nothing, so a stroke without a blank beside it is part of a pattern.
std::vector<std::string_view> paddedCells(std::string_view line)
{
    std::vector<std::string_view> cells;
    line = text::trimmed(line);
    for (std::size_t start = 1, at = 1; at < line.size(); ++at) {
        if (line[at] == '|' && (at + 1 == line.size() || line[at - 1] == ' ' || line[at + 1] == ' ')) {
            cells.push_back(text::trimmed(line.substr(start, at - start)));
            start = at + 1;
        }
    }
    return cells;
}

bool isMarkdownHeader(const std::vector<std::string_view>& cells)
{
    return cells.size() > 2 && cells.front() == "model" && cells.back() == "t/s" &&
           cells[cells.size() - 2] == "test";
}

Format formatOf(const Source& source)
{
    const std::string_view head = source.head();
    if (text::contains(head, "\"build_commit\"") && text::contains(head, "\"avg_ts\":"))
        return Format::Json;
    static const QRegularExpression csvHeader(
        R"(^(?=.*\bbuild_commit"?[,;\t\r\n])(?=.*\bavg_ts"?[,;\t\r\n]))",
        QRegularExpression::CaseInsensitiveOption | QRegularExpression::MultilineOption);
    if (text::toQString(head.substr(0, 8192)).contains(csvHeader))
        return Format::Csv;
    if (text::contains(head, " t/s |")) {
        for (const auto [line, number] : text::Lines(head)) {
            if (isMarkdownHeader(markdownCells(line)))
                return Format::Markdown;
        }
    }
    return Format::Other;
}

Record jsonRecord(const Source& source, const json::Value& object, int line,
                  std::vector<Diagnostic>& problems)
{
    Record record{.line = line};
    record.fields.addMembers(object);
    for (const json::Value& sample : object["samples_ns"]) {
        if (std::isfinite(sample.toNumber()) && sample.toNumber() > 0)
            record.nanoseconds.push_back(sample.toNumber());
        else
            problems.push_back(notUnderstood(source, line, "a sample of " + sample.toString()));
    }
    return record;
}

/// Records hold no objects, so each runs from a brace to the next. Taking them one by one reads an array,
/// JSON Lines, outputs appended to one another and the program's messages between them alike.
std::vector<Record> readJson(const Source& source, std::vector<Diagnostic>& problems)
{
    const std::string_view content = source.text();
    std::vector<Record> records;
    int line = 1;
    std::size_t counted = 0;
    for (std::size_t start = content.find('{'); start < content.size() && !source.progress().cancelled();) {
        line += text::lineAt(content.substr(counted), start - counted) - 1;
        counted = start;
        const std::string_view upToNext = content.substr(start, content.find('{', start + 1) - start);
        start += upToNext.size();
        if (!text::contains(upToNext, "\"build_commit\"") && !text::contains(upToNext, "\"avg_ts\""))
            continue;
        const std::string_view object =
            upToNext.substr(0, std::min(upToNext.find('}'), upToNext.size() - 1) + 1);
        const Source alone = Source::fromBytes(source.path(), QByteArrayView(object).toByteArray());
        if (const auto document = json::parse(alone))
            records.push_back(jsonRecord(source, document->root(), line, problems));
        else
            problems.push_back(
                source.problem(line + std::max(0, document.error().line - 1), document.error().message));
    }
    return records;
}

std::vector<Record> readCsv(const Source& source, std::vector<Diagnostic>& problems)
{
    std::vector<Record> records;
    std::vector<std::string> header;
    const char separator = detectSeparator(source.head());
    const auto isCommit = [](const std::string& cell) {
        return text::equalsIgnoringCase(cell, "build_commit");
    };
    const auto visited = visitDelimited(source, separator, [&](const DelimitedRow& row) {
        if (std::ranges::any_of(row.cells, isCommit)) {
            header.assign(row.cells.begin(), row.cells.end());
        } else if (!header.empty() && row.cells.size() > header.size() / 2) {
            Record record{.line = row.line};
            for (std::size_t index = 0; index < std::min(header.size(), row.cells.size()); ++index)
                record.fields.add(QString::fromStdString(header[index]),
                                  withDecimalPoint(row.cells[index], separator));
            records.push_back(std::move(record));
        } else if (!header.empty() && row.cells.size() > 1 && parseNumber(row.cells[1])) {
            // It starts with a commit and a build number, which the program's messages do not.
            problems.push_back(source.problem(row.line, "the row does not have the header's columns"));
        }
        return true;
    });
    if (!visited)
        problems.push_back(visited.error());
    return records;
}

/// "pp512+tg128 @ d4096", and "1291.45 ± 8.95".
void addTestAndRate(Facts& fields, const QString& test, const QString& rate)
{
    static const QRegularExpression part(R"((pp|tg|d) ?(\d+))");
    static const QHash<QString, QString> keys = {{"pp", "n_prompt"}, {"tg", "n_gen"}, {"d", "n_depth"}};
    for (const QRegularExpressionMatch& match : part.globalMatch(test))
        fields.add(keys.value(match.captured(1)), match.captured(2));
    fields.add("avg_ts", rate.section(' ', 0, 0));
    if (rate.contains(' '))
        fields.add("stddev_ts", rate.section(' ', -1));
}

Record markdownRecord(const std::vector<std::string_view>& header, const std::vector<std::string_view>& cells)
{
    static const QHash<QString, QString> keys = {
        {"model", "model_type"}, {"size", "model_size"},   {"params", "model_n_params"},
        {"backend", "backends"}, {"ngl", "n_gpu_layers"},  {"threads", "n_threads"},
        {"fa", "flash_attn"},    {"mmap", "use_mmap"},     {"sm", "split_mode"},
        {"ts", "tensor_split"},  {"nkvo", "no_kv_offload"}};
    Record record;
    for (std::size_t index = 0; index + 2 < cells.size(); ++index) {
        const QString title = text::toQString(header[index]);
        record.fields.add(keys.value(title, title), text::toQString(cells[index]));
    }
    addTestAndRate(record.fields, text::toQString(cells[cells.size() - 2]), text::toQString(cells.back()));
    return record;
}

/// The devices are announced before the table, and the build after it.
std::vector<Record> readMarkdown(const Source& source, std::vector<Diagnostic>& problems)
{
    static const QRegularExpression device(R"(^(?:Device (\d+): |ggml_vulkan: (\d+) = )([^,(|]+))");
    static const QRegularExpression build(R"(^build: (\w+) \((\d+)\))");
    std::vector<Record> records;
    std::vector<std::string_view> header;
    QStringList devices;
    std::size_t firstWithoutBuild = 0;
    const QByteArray plain = plainText(source.text());
    for (const auto [line, number] : text::Lines(text::view(plain))) {
        std::vector<std::string_view> cells = markdownCells(line);
        if (!header.empty() && cells.size() > header.size() && !isMarkdownHeader(cells))
            cells = paddedCells(line);
        const bool isRule = line.find_first_not_of("|-: \t") == std::string_view::npos;
        const QString message = text::toQString(text::trimmed(line));
        if (isMarkdownHeader(cells)) {
            header = cells;
        } else if (message.startsWith('|') && !header.empty() && !isRule) {
            if (cells.size() != header.size()) {
                problems.push_back(source.problem(number, "the row does not have the header's columns"));
                continue;
            }
            records.push_back(markdownRecord(header, cells));
            records.back().line = number;
            records.back().fields.add("gpu_info", devices.join(", "));
        } else if (const auto found = device.match(message); found.hasMatch()) {
            constexpr int mostDevices = 64;
            devices = devices.mid(0, std::min(mostDevices, (found.captured(1) + found.captured(2)).toInt()));
            devices << found.captured(3).trimmed();
        } else if (const auto built = build.match(message); built.hasMatch()) {
            for (; firstWithoutBuild < records.size(); ++firstWithoutBuild) {
                records[firstWithoutBuild].fields.add("build_commit", built.captured(1));
                records[firstWithoutBuild].fields.add("build_number", built.captured(2));
            }
        }
    }
    return records;
}

} // namespace

bool holdsRecords(const Source& source)
{
    return formatOf(source) != Format::Other;
}

std::vector<Record> readRecords(const Source& source, std::vector<Diagnostic>& problems)
{
    const Format format = formatOf(source);
    return (format == Format::Json  ? readJson
            : format == Format::Csv ? readCsv
                                    : readMarkdown)(source, problems);
}

} // namespace benchlens::inference::llama
