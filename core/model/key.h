#pragma once

#include "core/model/field.h"

#include <memory>
#include <span>

namespace benchlens {

/// What makes two measurements the same thing, wherever they are grouped, paired or followed: a case's suite,
/// family and parameters in any order, and perhaps a metric. A part is one of the parameters.
class Key {
public:
    /// The case must outlive the key. Without a metric, the key stands for all of the case's.
    explicit Key(const Case& item, const Metric& metric = {});

    Key without(const Fields& ignored) const;
    /// With a substring replaced in each of its names and values.
    Key replaced(const QString& from, const QString& to) const;

    bool operator==(const Key& other) const;
    friend std::size_t qHash(const Key& key, std::size_t seed = 0) noexcept { return key.m_hash ^ seed; }

    struct Hash {
        std::size_t operator()(const Key& key) const noexcept { return key.m_hash; }
    };

private:
    Key(std::shared_ptr<const Case> item, const Metric& metric);
    const QString& suite() const { return m_item->plainSuite(); }
    static Key madeOf(QString suite, QString family, Parameters parameters, const Metric& metric);

    std::shared_ptr<const Case> m_item; ///< Owned only by a key that was made from another.
    Metric m_metric;
    std::size_t m_hash;
};

struct Numbering {
    std::vector<std::size_t> numbers; ///< One for each key.
    std::size_t distinct = 0;
};

/// Gives equal keys the same number, counting from 0 in the order first met.
Numbering numbered(std::span<const Key> keys);

} // namespace benchlens
