#pragma once

#include "core/readers/source.h"

namespace benchlens::harness {

/// What `go test` printed.
struct GoOutput {
    QByteArray text;
    std::vector<int>
        fileLines; ///< Where each of its lines starts in the file; empty if the text is the file's.
    std::vector<Diagnostic> problems;
};

/// Whether the file holds the events of `go test -json`, and benchmarks among them.
bool holdsGoEvents(const Source& source);
/// Joins the events' output, package by package: packages run at once, and a line may span several events.
GoOutput outputOfGoEvents(const Source& source);

} // namespace benchlens::harness
