#pragma once

#include "core/model/run.h"

namespace benchlens {

/// What a case is paired by. The order of its parameters does not matter.
class CaseKey {
public:
    explicit CaseKey(const Case& item);
    CaseKey(QString suite, QString family, Parameters parameters);

    /// Without these keys: `suite`, `case` (which stands for everything) or parameters.
    CaseKey without(const QStringList& keys) const;
    /// With a substring replaced in each of its names and values.
    CaseKey replaced(const QString& from, const QString& to) const;

    bool operator==(const CaseKey& other) const;

    struct Hash {
        std::size_t operator()(const CaseKey& key) const noexcept { return key.m_hash; }
    };

private:
    QString m_suite;
    QString m_family;
    Parameters m_parameters;
    std::size_t m_hash;
};

} // namespace benchlens
