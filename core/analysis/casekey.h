#pragma once

#include "core/model/run.h"

namespace benchlens {

/// What a case is paired by. The order of its parameters does not matter.
class CaseKey {
public:
    /// The case must outlive the key.
    explicit CaseKey(const Case& item);

    /// Without these keys: `suite`, `case` (its family) or parameters.
    CaseKey without(const QStringList& keys) const;
    /// With a substring replaced in each of its names and values.
    CaseKey replaced(const QString& from, const QString& to) const;

    bool operator==(const CaseKey& other) const;

    struct Hash {
        std::size_t operator()(const CaseKey& key) const noexcept { return key.m_hash; }
    };

private:
    explicit CaseKey(std::shared_ptr<const Case> item);
    static CaseKey madeOf(QString suite, QString family, Parameters parameters);
    const QString& suite() const;

    std::shared_ptr<const Case> m_item; ///< Owned only by a key that was made from another.
    std::size_t m_hash;
};

} // namespace benchlens
