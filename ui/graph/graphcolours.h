#pragma once

#include "core/graph/operators.h"
#include "core/report/modelscene.h"

#include <QColor>
#include <QPalette>

namespace benchlens {

/// The colours of a graph under one palette.
class GraphColours {
public:
    explicit GraphColours(const QPalette& palette);

    QColor ofKind(graph::Kind kind) const;
    QColor ofFamily(graph::Family family) const;
    QColor ofChange(graph::ChangeKind change) const;
    /// For a time, or a difference from -1 to 1.
    QColor ofLevel(double level) const;
    /// The colour that outlines a box, and the one that fills it.
    QColor accent(const ModelScene& scene, int box) const;
    QColor fill(const ModelScene& scene, int box) const;
    /// One stronger colour, for a box too small to have an outline.
    QColor distant(const ModelScene& scene, int box) const;
    /// The background with this much of the colour mixed in.
    QColor tint(const QColor& colour, double amount) const;

    QColor background;
    QColor text;
    QColor muted;
    QColor line;
    QColor selection;

private:
    QPalette m_palette;
};

/// The application's font, sized in pixels so that every device draws it alike.
QFont graphFont(int pixels, bool bold = false);

} // namespace benchlens
