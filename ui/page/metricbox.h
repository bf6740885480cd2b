#pragma once

#include "core/judge/analysis.h"

#include <QWidget>

class QComboBox;
class QMenu;

namespace benchlens {

/// Picks the metric, and others to judge beside it.
class MetricBox : public QWidget {
    Q_OBJECT

public:
    MetricBox();

    /// `asked` is as in the settings. The analysis says what that came to, and may be null.
    void showMetrics(const QString& asked, const Analysis* analysis, const std::vector<Metric>& offered);

signals:
    void metricPicked(const QString& asked);

private:
    void fillMoreMenu(QMenu* menu);

    QComboBox* m_box;
    std::vector<Metric> m_offered;
    QStringList m_shown;
};

} // namespace benchlens
