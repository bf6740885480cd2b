#pragma once

#include <QString>

#include <optional>
#include <vector>

namespace benchlens {

/// One fact about the machine that a run was measured on.
struct Spec {
    QString key;    ///< One of `spec::`, or the source's own key for a fact outside that vocabulary.
    QString value;  ///< For the numeric keys of `spec::`, a plain number in the base unit.
    QString rawKey; ///< As the source wrote them; empty for a fact that was derived or entered.
    QString rawValue;

    bool operator==(const Spec&) const = default;
};

/// Facts in the order found, one for each key.
class Specs {
public:
    /// Adds the fact unless its key is present or its value is empty.
    void add(Spec spec);
    void add(const Specs& others);
    /// Adds the fact, or replaces the one with its key.
    void set(Spec spec);

    /// Empty when unknown.
    QString value(const QString& key) const;
    std::optional<double> number(const QString& key) const;

    bool isEmpty() const { return m_items.empty(); }
    auto begin() const { return m_items.begin(); }
    auto end() const { return m_items.end(); }
    bool operator==(const Specs&) const = default;

private:
    std::vector<Spec> m_items;
};

/// The vocabulary that every source's facts are brought to.
namespace spec {

inline const QString gpu = QStringLiteral("gpu");
inline const QString gpuCount = QStringLiteral("gpu_count");
inline const QString architecture = QStringLiteral("architecture");
inline const QString computeUnits = QStringLiteral("compute_units");
inline const QString memory = QStringLiteral("memory");                 ///< Bytes.
inline const QString clock = QStringLiteral("clock");                   ///< Hz.
inline const QString memoryClock = QStringLiteral("memory_clock");      ///< Hz.
inline const QString busWidth = QStringLiteral("bus_width");            ///< Bits.
inline const QString peakBandwidth = QStringLiteral("peak_bandwidth");  ///< B/s.
inline const QString peakFlopsHalf = QStringLiteral("peak_flops_half"); ///< FLOP/s, as are the next two.
inline const QString peakFlopsSingle = QStringLiteral("peak_flops_single");
inline const QString peakFlopsDouble = QStringLiteral("peak_flops_double");
inline const QString driver = QStringLiteral("driver");
inline const QString runtime = QStringLiteral("runtime");
inline const QString cpu = QStringLiteral("cpu");
inline const QString cpuCount = QStringLiteral("cpu_count");
inline const QString cpuCaches = QStringLiteral("cpu_caches");
inline const QString hostMemory = QStringLiteral("host_memory"); ///< Bytes.
inline const QString os = QStringLiteral("os");
inline const QString host = QStringLiteral("host");
inline const QString buildType = QStringLiteral("build_type");
inline const QString load = QStringLiteral("load");                          ///< The one-minute load average.
inline const QString frequencyScaling = QStringLiteral("frequency_scaling"); ///< "on" or "off".

enum class Role {
    Hardware, ///< A difference means another machine.
    Software, ///< A difference can explain a change.
    Detail    ///< Varies between equal machines, or follows from other facts.
};

struct Term {
    QString key;
    QString title;
    QString unit; ///< The base unit of a numeric value.
    Role role = Role::Detail;
};

/// In the order in which they are shown.
const std::vector<Term>& vocabulary();
/// A key outside the vocabulary is its own title, and a detail.
Term term(const QString& key);
/// The value for people: "32 GiB", "1.8 GHz".
QString displayValue(const QString& key, const QString& value);

} // namespace spec

} // namespace benchlens
