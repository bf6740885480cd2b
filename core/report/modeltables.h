#pragma once

#include "core/report/modelstudy.h"
#include "core/report/table.h"

namespace benchlens {

struct ModelTable {
    Table table;
    std::vector<int> nodes; ///< The node of each row in the drawn graph; empty when rows are not nodes.
};

/// The format, sizes and totals, as titles and values.
Table modelSummary(const ModelStudy& study);

/// The most particular first: changes, times, operator types, inputs and outputs.
std::vector<ModelTable> modelTables(const ModelStudy& study);

/// The result of `benchlens model`.
QJsonObject modelJson(const ModelStudy& study);

/// "+1.2 ms", or "−30 µs".
QString formatTimeChange(double seconds);
/// "1.2 ms (8%)": the time that matches no node.
QString formatUnattributed(const graph::TimeTotal& total);

} // namespace benchlens
