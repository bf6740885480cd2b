#pragma once

#include "core/graph/diagram.h"
#include "core/report/modelstudy.h"

namespace benchlens {

/// What a graph's colours can stand for.
struct Colouring {
    enum class By { Kind, Time, Difference, Changes };

    By by = By::Kind;
    std::size_t index = 0; ///< Into the study's times or differences.
    QString title;

    /// Null unless it colours by time or difference.
    const graph::Attribution* times(const ModelStudy& study) const;
};

/// Those that the study offers, the most telling first.
std::vector<Colouring> colouringsOf(const ModelStudy& study);

/// What one box shows under a colouring.
struct Mark {
    QString text;
    double level = missing; ///< Its time as a fraction of the largest; negative where it got faster.
    bool fused = false;     ///< Its time is counted in another box, whose level it has.
    std::optional<graph::ChangeKind> change;
};

struct Overlay {
    Colouring colouring;
    std::vector<Mark> marks; ///< One for each box.
    QString low;             ///< The ends of the colour scale.
    QString high;
    QStringList notes;
};

/// The choices that decide a layout.
struct Arrangement {
    graph::Direction direction = graph::Direction::Down;
    bool foldConstants = true;
    /// Null to have it made, along with its first expansion.
    std::shared_ptr<const graph::Outline> outline;
    graph::Expansion expansion;
};

/// A graph laid out and coloured, ready to paint.
struct ModelScene {
    ModelStudyPtr study;
    graph::GraphPtr graph;
    Arrangement arrangement;
    std::shared_ptr<const graph::Diagram> diagram;
    Overlay overlay;

    /// Sums each box's time over the nodes that it hides.
    void colour(const Colouring& colouring);
    /// The box to look at first: the one that stands out most, or else the first input.
    int focus() const;
};

/// Lays out the study's graph, and gives it the most telling colouring.
Result<ModelScene> drawModel(const ModelStudyPtr& study, Arrangement arrangement,
                             const Progress& progress = {});

} // namespace benchlens
