#pragma once

#include "core/readers/inference/facts.h"
#include "core/readers/source.h"

#include <vector>

/// The output formats of llama.cpp's llama-bench, brought to the fields of its JSON.
namespace benchlens::inference::llama {

/// One test.
struct Record {
    Facts fields;
    std::vector<double> nanoseconds; ///< Only JSON has them.
    int line = 0;
};

bool holdsRecords(const Source& source);
std::vector<Record> readRecords(const Source& source, std::vector<Diagnostic>& problems);

} // namespace benchlens::inference::llama
