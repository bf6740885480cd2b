#pragma once

#include <QJsonObject>

#include <memory>
#include <optional>
#include <vector>

namespace benchlens {

struct DescribedFormat;

/// What the user has said about files that cannot explain themselves.
struct ReadOptions {
    /// Column mappings for plain tables, by header signature; the one under "*" applies to every table.
    QJsonObject tableMappings;
    /// See PathLayout. An empty one undoes a layout that was given before.
    std::optional<QString> layout;
    /// The project file's. Set by the scan; null if it has none.
    std::shared_ptr<const std::vector<DescribedFormat>> formats;

    /// These options, with those of the remembered mappings that they lack.
    ReadOptions over(const ReadOptions& remembered) const
    {
        ReadOptions all{remembered.tableMappings, layout};
        for (auto given = tableMappings.begin(); given != tableMappings.end(); ++given)
            all.tableMappings.insert(given.key(), given.value());
        return all;
    }
};

} // namespace benchlens
