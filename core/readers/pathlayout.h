#pragma once

#include "core/model/diagnostic.h"
#include "core/model/field.h"

#include <QRegularExpression>

namespace benchlens {

/// Names the parts of a path: `{target}/{version}/{suite}.dat`. `{name}` is a field or a new parameter, `*`
/// skips within a name, and `**` skips folders.
class PathLayout {
public:
    using Values = std::vector<std::pair<Field, QString>>;

    /// Empty text gives the empty layout, under which everything is guessed.
    static Result<PathLayout> parse(const QString& text);

    bool isEmpty() const { return m_text.isEmpty(); }
    const QString& text() const { return m_text; }
    /// For a path below the opened folder. Absent when it does not fit.
    std::optional<Values> match(const QString& path) const;
    /// Names the runs of one file by its path, which must fit.
    void apply(std::vector<Run>& runs, const QString& path) const;

private:
    QString m_text;
    QRegularExpression m_expression;
    Fields m_fields; ///< One for each group of the expression.
};

} // namespace benchlens
