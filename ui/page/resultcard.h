#pragma once

#include "core/judge/analysis.h"
#include "core/report/headline.h"

#include <QWidget>

namespace benchlens {

/// The speedups and verdict counts of an analysis: one in large type, or several as rows.
class ResultCard : public QWidget {
    Q_OBJECT

public:
    /// The analysis must have a comparison.
    ResultCard(const AnalysisPtr& analysis, const QPalette& colors);

signals:
    void filtersPicked(const benchlens::Filters& filters);

private:
    struct Entry {
        const Comparison* comparison = nullptr;
        Headline headline;
        Metric metric;
    };

    void layOutOne(const Entry& entry);
    void layOutRows(const std::vector<Entry>& entries);
    QWidget* changeLabel(const Entry& entry, double scale) const;
    QWidget* countButton(const Entry& entry, const Headline::Count& count, const QString& text);

    AnalysisPtr m_analysis;
    QPalette m_colors;
};

} // namespace benchlens
