#pragma once

#include "core/model/run.h"

#include <QStringList>

#include <optional>
#include <vector>

namespace benchlens {

/// Anything that measurements can be selected, grouped or paired by.
class Field {
public:
    /// Those up to `Label` describe a run, and the rest a case.
    enum class Kind {
        Project,
        Folder,
        Toolkit,
        Target,
        Version,
        Date,
        Run,
        Label,
        Suite,
        Case,
        Metric,
        Part,
        Parameter
    };

    constexpr explicit Field(Kind kind = Kind::Parameter) : m_kind(kind) {}
    static Field parameter(const QString& key);
    /// The field with this name in any letter case, or else a parameter.
    static Field named(const QString& name);

    Kind kind() const { return m_kind; }
    bool isOfRun() const { return m_kind <= Kind::Label; }
    /// As a selection spells it. A parameter that is called like a field has "param_" in front.
    QString name() const;
    QString title() const;

    /// As a filter would spell it; empty for a field of cases.
    QString valueIn(const RunInfo& run) const;
    /// Empty for a field of runs, and for the metric, of which a case has several.
    QString valueIn(const Case& item) const;
    /// The parameter that holds this field: the one spelled exactly so, or else in another letter case.
    std::optional<Parameter> findIn(const Parameters& parameters) const;

    bool operator==(const Field&) const = default;

private:
    Kind m_kind;
    QString m_key; ///< Of a parameter.
};

using Fields = std::vector<Field>;

namespace fields {
inline const Field project{Field::Kind::Project};
inline const Field folder{Field::Kind::Folder};
inline const Field toolkit{Field::Kind::Toolkit};
inline const Field target{Field::Kind::Target};
inline const Field version{Field::Kind::Version};
inline const Field date{Field::Kind::Date};
inline const Field run{Field::Kind::Run};
inline const Field label{Field::Kind::Label};
inline const Field suite{Field::Kind::Suite};
inline const Field caseName{Field::Kind::Case};
inline const Field metric{Field::Kind::Metric};
inline const Field part{Field::Kind::Part};

/// Runs that differ in one of these are different sides.
inline const Fields origin = {toolkit, target, version};
/// Every field but the parameters.
Fields builtIn();
/// Parameters that say how a case was run, and not what it is.
const Fields& configuration();
/// Whether it says how much work one call does, so that times at two of its values do not compare.
bool isProblemSize(const Field& field);
} // namespace fields

bool contains(const Fields& list, const Field& field);
/// Appends those that the list lacks.
void unite(Fields& list, const Fields& more);
QStringList namesOf(const Fields& list);
/// The run's toolkit, target and version, in lower case.
QStringList originOf(const RunInfo& run);

} // namespace benchlens
