#include "core/report/plots/samples.h"

#include "core/judge/judge.h"
#include "core/report/plots/plot.h"

#include <algorithm>
#include <array>

namespace benchlens {

namespace {

const QStringList summaryFigures = {"n", "mean", "stddev", "median", "min", "max"};

/// The table's rows for one observation.
struct Block {
    std::size_t firstRow = 0;
    const Line* line = nullptr;
    int side = 0;
    const Observation* observation = nullptr;
    std::size_t warmup = 0;
};

Cell valueCell(const Block& block, std::size_t offset, std::size_t column)
{
    const Series& series = *block.observation->series;
    if (series.samples.empty()) {
        const Summary summary = series.summary.orDefault();
        const std::array figures = {summary.n > 0 ? static_cast<double>(summary.n) : missing,
                                    summary.mean,
                                    summary.stddev,
                                    summary.median,
                                    summary.min,
                                    summary.max};
        return column == 0 ? Cell{summaryFigures[static_cast<qsizetype>(offset)]}
                           : Cell{{}, column == 1 ? missing : figures[offset]};
    }
    if (column == 0)
        return {offset < block.warmup ? QStringLiteral("warm-up") : QStringLiteral("sample")};
    return {{}, column == 1 ? static_cast<double>(offset + 1) : series.samples[offset]};
}

} // namespace

std::vector<SampleRun> samplesOf(const Measured& measured, const Settings& settings)
{
    std::vector<SampleRun> runs;
    for (const Observation& observation : measured.observations) {
        if (!observation.series || observation.series->samples.empty())
            continue;
        const std::span<const double> samples = observation.series->samples;
        const auto warmup = std::min<std::size_t>(warmupCount(*observation.series, settings), samples.size());
        runs.push_back({samples.first(warmup), samples.subspan(warmup)});
    }
    return runs;
}

std::vector<Summary> summariesOf(const Measured& measured)
{
    std::vector<Summary> summaries;
    for (const Observation& observation : measured.observations) {
        if (observation.series && observation.series->summary)
            summaries.push_back(*observation.series->summary);
    }
    return summaries;
}

Table sampleTable(const AnalysisPtr& analysis, int line)
{
    Table table{"Samples", plotColumns({"run", "run_id", "suite", "case", "metric", "unit", "kind"},
                                       {"index", "value"})};
    auto blocks = std::make_shared<std::vector<Block>>();
    const std::span<const Line> all = analysis->lines;
    for (const Line& each : line < 0 ? all : all.subspan(line, 1)) {
        for (int side = 0; side < analysis->sideCount(); ++side) {
            const Measured* measured = analysis->measured(each, side);
            for (const Observation& observation :
                 measured ? std::span(measured->observations) : std::span<const Observation>()) {
                if (!observation.series)
                    continue;
                const Series& series = *observation.series;
                blocks->push_back({table.rowCount, &each, side, &observation,
                                   static_cast<std::size_t>(warmupCount(series, analysis->settings))});
                table.rowCount += series.samples.empty() ? summaryFigures.size() : series.samples.size();
            }
        }
    }
    table.cell = [analysis, blocks](std::size_t row, std::size_t column) -> Cell {
        const Block& block = *std::prev(std::ranges::upper_bound(*blocks, row, {}, &Block::firstRow));
        const std::array texts = {&analysis->side(block.side).label, &block.observation->run->info.id,
                                  &block.line->item->suite,          &block.line->label,
                                  &block.line->metric.name(),        &block.line->metric.unit()};
        return column < texts.size() ? Cell{*texts[column]}
                                     : valueCell(block, row - block.firstRow, column - texts.size());
    };
    return table;
}

} // namespace benchlens
