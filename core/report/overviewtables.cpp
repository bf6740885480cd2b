#include "core/report/overviewtables.h"

#include "core/model/units.h"
#include "core/report/comparisontables.h"
#include "core/report/findingtext.h"
#include "core/report/plots/lineplots.h"
#include "core/report/shortnames.h"
#include "core/report/wording.h"

namespace benchlens {

namespace {

QString machineOf(const Selection& side)
{
    const Specs specs = side.specs();
    QStringList parts = {specs.value(spec::gpu).isEmpty() ? specs.value(spec::cpu) : specs.value(spec::gpu)};
    if (const QString cpus = specs.value(spec::cpuCount); parts.front().isEmpty() && !cpus.isEmpty())
        parts = {specs.value(spec::host).contains('|') ? QString() : specs.value(spec::host), cpus + " CPUs"};
    if (const QString target = listed(side.runValues(fields::target));
        target != u"default" && !parts.front().contains(target))
        parts.prepend(target);
    parts.removeAll(QString());
    return parts.isEmpty() ? "not recorded" : parts.join(": ");
}

Table withoutEmptyColumns(const QString& title, std::vector<Column> columns,
                          std::vector<std::vector<Cell>> rows)
{
    for (auto column = std::ssize(columns); column-- > 0;) {
        if (std::ranges::any_of(rows, [column](const auto& row) { return !row[column].text.isEmpty(); }))
            continue;
        columns.erase(columns.begin() + column);
        for (std::vector<Cell>& row : rows)
            row.erase(row.begin() + column);
    }
    return Table::fromRows(title, std::move(columns), std::move(rows));
}

} // namespace

QString scopeSentence(const Analysis& analysis)
{
    QStringList toolkits;
    for (const Selection* side : analysis.sides())
        toolkits << side->runValues(fields::toolkit);
    toolkits.removeDuplicates();
    toolkits.removeAll("table");
    QStringList metrics;
    std::ranges::transform(metricsShown(analysis), std::back_inserter(metrics), metricTitle);
    const QString filter = analysis.settings.where.empty() ? QString()
                                                           : QString(" Of %1 in all, only those with %2.")
                                                                 .arg(analysis.unfiltered)
                                                                 .arg(toString(analysis.settings.where));
    return counted(std::ssize(analysis.lines), "case") +
           (toolkits.isEmpty() ? QString() : " of " + listed(toolkits)) + ", by " + listed(metrics) + '.' +
           filter + (analysis.comparisons.empty() ? "" : " A speedup above 1 is better.");
}

Table sidesTable(const Analysis& analysis)
{
    std::vector<std::vector<Cell>> rows;
    for (const Selection* side : analysis.sides())
        rows.push_back({{rows.empty() ? "Reference" : "Compared"},
                        {side->label},
                        {listed(side->runValues(fields::toolkit))},
                        {side->name.isEmpty() ? spanOf(*side, fields::version)
                                              : counted(side->runValues(fields::version).size(), "version")},
                        {machineOf(*side)},
                        {spanOf(*side, fields::date)},
                        {QString::number(side->picks.size())},
                        {side->memos().join("; ")}});
    return withoutEmptyColumns("Sides",
                               {{"role", ""},
                                {"side", "Name"},
                                {"toolkit", "Toolkit"},
                                {"version", "Version"},
                                {"machine", "Machine"},
                                {"date", "Measured"},
                                {"runs", "Runs", true},
                                {"note", "Note"}},
                               std::move(rows));
}

Table changesTable(const Analysis& analysis, const QList<Verdict>& verdicts)
{
    struct Change {
        const Line* line = nullptr;
        const Row* row = nullptr;
        const Comparison* comparison = nullptr;
    };
    const auto changes = std::make_shared<std::vector<Change>>();
    for (const Line& line : analysis.lines) {
        for (std::size_t index = 0; index < line.rows.size(); ++index) {
            if (line.rows[index] && verdicts.contains(line.rows[index]->verdict))
                changes->push_back({&line, line.rows[index], &analysis.comparisons[index]});
        }
    }
    std::ranges::stable_sort(*changes, {}, [&](const Change& change) {
        return std::pair(verdicts.indexOf(change.row->verdict), importance(*change.row));
    });
    const auto cell = [changes](std::size_t index, std::size_t column) {
        const auto [line, row, comparison] = (*changes)[index];
        if (column == 0)
            return Cell{qualifiedName(*line->item, readableLabel(*line))};
        if (column == 1)
            return Cell{comparison->candidate.label};
        if (column == 4 && !row->isPaired())
            return Cell{wordedInLine(row->notes), missing, toneOf(row->verdict)};
        Cell shown = cellOf(
            *row, std::array{Fact::ReferenceCenter, Fact::CandidateCenter, Fact::Speedup, Fact::Interval}.at(
                      column - 2));
        shown.tone = column == 4 ? toneOf(row->verdict) : Tone::Plain;
        return shown;
    };
    return {{},
            {{"case", "Case"},
             {"side", "In"},
             {"reference", "Reference", true},
             {"compared", "Compared", true},
             columnOf(Fact::Speedup).column,
             columnOf(Fact::Interval).column},
            changes->size(),
            cell};
}

} // namespace benchlens
