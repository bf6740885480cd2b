#pragma once

#include "ui/graph/graphcolours.h"

class QPainter;

namespace benchlens {

/// Says what a scene's colours stand for, in as many lines as the width needs.
class GraphLegend {
public:
    GraphLegend(const ModelScene& scene, const QPalette& palette, double width);

    double height() const { return m_height; }
    /// With its top left at the painter's origin.
    void paint(QPainter& painter) const;

private:
    enum class Sample { None, Shape, Scale, Dashes };
    struct Entry {
        QString text;
        Sample sample = Sample::None;
        graph::Kind shape = graph::Kind::Operator;
        QColor colour;
        QPointF position;
    };

    void addEntries(const ModelScene& scene);
    void paintSample(QPainter& painter, const Entry& entry) const;
    static double widthOf(Sample sample);

    GraphColours m_colours;
    bool m_diverging;
    std::vector<Entry> m_entries;
    double m_width;
    double m_height = 0;
};

} // namespace benchlens
