#include "core/readers/harnesses/cellnumbers.h"
#include "core/readers/harnesses/conventions.h"
#include "core/readers/harnesses/harnessreaders.h"
#include "core/readers/harnesses/jmhrows.h"
#include "core/readers/tables/grid.h"
#include "core/readers/text.h"

namespace benchlens::harness {
namespace {

bool recognises(const Source& source)
{
    static const QRegularExpression header(
        R"(^(?=.*\bBenchmark\b)(?=.*\bMode\b)(?=.*\bThreads\b)(?=.*\bSamples\b)(?=.*\bScore\W+Error\b))",
        QRegularExpression::CaseInsensitiveOption | QRegularExpression::MultilineOption);
    return text::toQString(source.head().substr(0, 1024)).contains(header);
}

Result<JmhRow> rowAt(const tables::Grid& grid, std::size_t index, const CellNumbers& numbers)
{
    JmhRow row{.line = grid.rows.line(index)};
    QHash<QString, double> values;
    for (std::size_t column = 0; column < grid.width(); ++column) {
        const std::string_view cell = grid.rows.cell(index, column);
        const QString key = fieldKey(grid.headers[static_cast<qsizetype>(column)]);
        if (key == u"benchmark")
            row.method = text::toQString(cell);
        else if (key == u"mode")
            row.mode = text::toQString(cell);
        else if (key == u"unit")
            row.primary.unit = cell;
        else if (key.startsWith(u"param_") && !cell.empty())
            row.parameters.emplace_back(
                grid.headers[static_cast<qsizetype>(column)].section(':', 1).trimmed(),
                text::toQString(cell));
        else if (const QString doubt = numbers.ambiguityOf(cell); !doubt.isEmpty())
            return failure(doubt);
        else
            values.insert(key.startsWith(u"score_error") ? "score_error" : key,
                          numbers.read(cell).value_or(missing));
    }
    const auto countOf = [&](const QString& key) {
        return values[key] >= 1 && values[key] < 1e15 ? std::llround(values[key]) : 0;
    };
    row.threads = countOf("threads");
    row.iterations = countOf("samples");
    row.primary.summary =
        jmhSummary(row.iterations, values.value("score", missing), values.value("score_error", missing));
    return row;
}

Result<Parsed> read(Source& source)
{
    tables::ProblemList problems;
    return tables::readGrid(source, problems).map([&](const tables::Grid& grid) {
        const CellNumbers numbers(source, grid.separator, grid.headerLine);
        std::vector<JmhRow> rows;
        for (std::size_t index = 0; index < grid.rows.rowCount(); ++index) {
            auto row = rowAt(grid, index, numbers);
            if (!row) {
                problems.add(source.problem(grid.rows.line(index), row.error().message));
            } else if (!rows.empty() && row->method.startsWith(rows.back().method + ':')) {
                // A secondary metric follows its benchmark, as "name:metric".
                row->primary.name = row->method.sliced(rows.back().method.size() + 1);
                rows.back().secondary.push_back(row->primary);
            } else {
                rows.push_back(std::move(*row));
            }
        }
        Run run{runOfFile(source, "jmh")};
        for (const JmhRow& row : rows) {
            if (const auto added = addJmhRow(run, row); !added)
                problems.add(source.problem(row.line, added.error().message));
        }
        return Parsed{.runs = {std::move(run)}, .problems = problems.list()};
    });
}

} // namespace

Reader jmhCsvReader()
{
    return {.name = "JMH CSV", .recognises = recognises, .read = read};
}

} // namespace benchlens::harness
