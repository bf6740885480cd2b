#pragma once

#include <QStringList>

namespace benchlens {

/// Which way is better.
enum class Better { Lower, Higher, Unknown };

/// What was measured. A handle to a shared description: cheap to copy and compare, slower to construct.
class Metric {
public:
    Metric();
    /// `unit` is a base unit ("s", "B/s", "FLOP/s", "B", "J", "items/s"), or empty.
    /// `aliases` are a format's own names for it, such as "real_time".
    Metric(const QString& name, const QString& unit, Better better, const QStringList& aliases = {});

    const QString& name() const { return m_description->name; }
    const QString& unit() const { return m_description->unit; }
    Better better() const { return m_description->better; }
    const QStringList& aliases() const { return m_description->aliases; }

    /// Whether a user who types this, in any letter case, means this metric.
    bool answersTo(QStringView text) const;
    Metric withAliases(const QStringList& aliases) const { return {name(), unit(), better(), aliases}; }

    /// Metrics are the same when name and unit are, whatever their formats call them.
    bool operator==(const Metric& other) const
    {
        return m_description->identity == other.m_description->identity;
    }

private:
    struct Description {
        QString name;
        QString unit;
        Better better = Better::Unknown;
        QStringList aliases;
        std::size_t identity = 0; ///< Of its name and unit.
    };
    const Description* m_description;
};

/// The metrics that formats share.
namespace metrics {
Metric time();      ///< Seconds for one call or inference.
Metric first();     ///< Seconds for the cold first call.
Metric blockTime(); ///< Mean seconds over a block of calls.
Metric loadTime();  ///< Seconds to load and compile a model.
Metric energy();    ///< Joules for one call.
Metric flops();     ///< FLOP/s.
Metric bandwidth(); ///< B/s.
Metric throughput(const QString& unit);
} // namespace metrics

} // namespace benchlens
