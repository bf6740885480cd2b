#pragma once

#include "core/readers/reader.h"

namespace benchlens::harness {

/// What Google Benchmark records about a run: the context of its JSON, or the preamble of its text.
class GoogleContext {
public:
    /// `key` is as the JSON context spells it.
    void add(const QString& key, const QString& value);
    void addCache(const QString& level, const QString& type, double bytes);
    /// A line of the preamble.
    void addLine(const QString& line);

    /// Empty when absent.
    QString value(const QString& key) const { return m_values.value(key); }
    Run toRun(Source& source, std::vector<Case> cases) const;

private:
    RunInfo describe(const Source& source) const;

    QStringList m_keys;
    QHash<QString, QString> m_values;
    QStringList m_caches;
};

} // namespace benchlens::harness
