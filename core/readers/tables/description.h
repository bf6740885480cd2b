#pragma once

#include "core/model/diagnostic.h"
#include "core/model/metric.h"
#include "core/readers/readoptions.h"

#include <QJsonObject>
#include <QMap>
#include <QStringList>

namespace benchlens {

/// What a column of a plain table holds.
enum class ColumnRole {
    Automatic,
    Ignore,
    Name,
    Suite,
    Parameter,
    Setting, ///< Keeps runs apart that would otherwise be reruns.
    Toolkit,
    Target,
    Version,
    Run, ///< Tells reruns apart.
    Date,
    Status,     ///< Marks rows that failed.
    Metric,     ///< Values of the metric that the header names.
    Sample,     ///< One of several columns of repeated values.
    Cases,      ///< Values of the case or network that the header names.
    Versions,   ///< Values for the version that the header names.
    Targets,    ///< Values for the target that the header names.
    MetricName, ///< Names the metric of its row's value.
    Unit,       ///< The unit of its row's value.
    Mean,
    Median,
    Stddev,
    Min,
    Max,
    Count
};

/// The words for the roles in `--column`, in the order of ColumnRole.
const QStringList& columnRoleNames();
/// Whether a column in this role holds measured values, and so has a unit and a direction.
bool holdsValues(ColumnRole role);

enum class DecimalMark { Automatic, Point, Comma };

/// The user's word on one column. What is left open is worked out from the file.
struct ColumnChoice {
    ColumnRole role = ColumnRole::Automatic;
    QString unit; ///< "none" for a plain number.
    Better better = Better::Unknown;
    QString name; ///< Of the metric or parameter, in place of the header's.

    bool operator==(const ColumnChoice&) const = default;
};

/// "ROLE[:UNIT[:lower|higher]][ as NAME]".
Result<ColumnChoice> parseColumnChoice(const QString& text);

/// What the fields of a table mean, by the word of the user or of a format.
struct Description {
    /// By `columnKey`; "*" covers the columns of values that are not named.
    QMap<QString, ColumnChoice> columns;
    DecimalMark decimal = DecimalMark::Automatic;
    QString pattern; ///< Makes a table of a log.
    /// A format's, by `fieldKey`. In a key, "{stat}" stands for a statistic and "*" for anything.
    QMap<QString, ColumnChoice> fields;
    ColumnRole others = ColumnRole::Automatic; ///< A format's, for the columns that are not named.

    std::optional<ColumnChoice> choiceFor(const QString& header) const;
    /// Puts the other's word over this one's.
    void overrideWith(const Description& other);

    /// The user's part.
    QJsonObject toJson() const;
    static Description fromJson(const QJsonObject& json);
    /// What was remembered for this header, overridden by what was said for every table.
    static Description inForce(const ReadOptions& options, const QString& signature);
    /// As command-line arguments, unquoted.
    QStringList arguments() const;
};

/// A header without regard to letter case and spacing.
QString columnKey(const QString& header);
/// A header less its bracketed unit, with underscores between its words.
QString fieldKey(const QString& header);
/// The same for all files with these headers, in any order.
QString tableSignature(const QStringList& headers);

/// The values of `--column`, `--decimal` and `--pattern` (empty when absent), as a mapping for ReadOptions.
Result<QJsonObject> parseMappingArguments(const QStringList& columnArguments, const QString& decimal,
                                          const QString& pattern = {});
/// One sentence on `--column`, for the help.
QString mappingSyntax();

/// One argument as it is typed in a shell.
QString shellQuoted(const QString& argument);

/// A problem that the user's word would settle; `arguments` shows how.
Diagnostic mappingProblem(const QString& file, int line, const QString& cause, const QString& arguments);

} // namespace benchlens
