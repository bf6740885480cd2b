#pragma once

#include "core/model/run.h"
#include "core/readers/gpu/blasheader.h"

#include <QStringList>

namespace benchlens {

/// One row of a BLAS benchmark, by column name.
class BlasRow {
public:
    BlasRow(const BlasHeader& header, QStringList values);

    /// The first column with this name; empty when there is none.
    QString value(const QString& name) const;
    /// Adds a column that the file's name stands in for, unless the row has it.
    void assume(const QString& name, const QString& value);

    /// The first column of sizes that is not a whole number, such as "1,024"; empty when all are.
    QString firstBadSize() const;

    /// Sets the name and the parameters, leaving out settings, readings and what only repeats a default.
    void describe(Case& item) const;
    /// Adds the options that change what a call is timed under, such as flushing the cache, where they are
    /// on.
    void addSettings(Parameters& settings) const;
    /// Each operand moved once, for a level 3 function; 0 for another, or when the type is unknown.
    double idealBytes() const;

private:
    struct Shape {
        double rows = 0;
        double columns = 0;
    };

    double number(const QString& name) const;
    bool has(const QString& name) const { return m_names.contains(name); }
    bool isArgument(qsizetype index) const;
    Shape shapeOf(QChar matrix) const;
    bool isDefault(const QString& name, const QString& text) const;

    QStringList m_names;
    QStringList m_values;
    qsizetype m_firstReading;
    qsizetype m_printed; ///< The columns after these are assumed.
};

} // namespace benchlens
