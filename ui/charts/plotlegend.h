#pragma once

#include "ui/charts/plotstyle.h"

#include <QSet>

namespace benchlens {

/// The names of a plot's traces, wrapped into lines. Qt Charts' own legend shortens them to dots instead.
class PlotLegend {
public:
    PlotLegend() = default;
    /// Fills the bounds from the top, and counts the names that do not fit.
    PlotLegend(const Plot& plot, const PlotStyle& style, const QRectF& bounds);

    double height() const { return m_height; }
    /// Empty when no entry is there.
    QString nameAt(QPointF pixel) const;
    /// Null when the name has no entry.
    QRectF boxOf(const QString& name) const;
    void paint(QPainter& painter, const PlotStyle& style, const QSet<QString>& hidden) const;

private:
    struct Entry {
        const Trace* trace = nullptr; ///< Null for the count of the rest.
        QString text;
        QRectF box;
    };

    std::vector<Entry> m_entries;
    double m_height = 0;
};

} // namespace benchlens
