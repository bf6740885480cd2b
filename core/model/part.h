#pragma once

#include "core/model/numbers.h"

#include <QStringList>

#include <vector>

namespace benchlens {

/// A layer, an operator or a kernel, and the time that one inference or step spent in it.
struct Part {
    QString name;
    QString type; ///< The operator that it is, or that launched it; empty when the profiler does not say.
    double seconds = 0; ///< The mean.
    /// What it stands for: the model's nodes or tensors, or a kernel's operator with each of its input
    /// shapes. Empty for runtime overhead.
    QStringList sources;
    std::vector<double> samples; ///< One for each inference or step; or their median alone; or none.
    double calls = missing;      ///< In one step.
    QString category;            ///< A kernel's class; empty for a layer.

    bool isKernel() const { return !category.isEmpty(); }
    /// Tells it from the other parts of its case: one kernel can serve several operators.
    QString id() const { return isKernel() ? name + u'\x1f' + type : name; }
    static QString nameIn(const QString& id) { return id.section(u'\x1f', 0, 0); }
};

/// Adds a part's samples, step by step, to those of other parts of its case. Where their numbers differ, only
/// the sum of the means is left.
void addTimesOf(const Part& part, std::vector<double>& sum);

} // namespace benchlens
