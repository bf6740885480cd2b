#pragma once

#include "app/invocation.h"
#include "core/judge/gate.h"

namespace benchlens {

/// What `compare` and `run` do with two sides: the report, and the gate.

void addVerdictOptions(QCommandLineParser& parser);
bool drawsCharts(const QCommandLineParser& parser);

struct VerdictOutput {
    QString format;
    FailOn failOn;

    /// Checks the options, so that a mistake in them shows before any long work.
    static Result<VerdictOutput> chosenBy(const Invocation& invocation);
    Result<ExitCode> compare(Invocation& invocation, const QStringList& selections) const;
};

} // namespace benchlens
