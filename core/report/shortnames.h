#pragma once

#include "core/judge/analysis.h"

#include <functional>

namespace benchlens {

/// "share of peak FLOP/s" for flops_of_peak.
QString metricTitle(const Metric& metric);
/// The line's label, with an FFT's "2187b4" as "2187, batch 4".
QString readableLabel(const Line& line);

/// With "…" in place of the words that all the labels have. Labels that differ still do.
QStringList withoutSharedWords(const QStringList& labels);
/// Labels that `elide` leaves alone, or else shortened so that what tells them apart stays.
QStringList shortenedApart(const QStringList& labels, const std::function<QString(const QString&)>& elide);

/// Those of its sides, to head narrow columns.
QStringList briefLabels(const Analysis& analysis);
/// The one of those that stands for this label.
QString briefLabel(const Analysis& analysis, const QStringList& brief, const QString& label);

} // namespace benchlens
