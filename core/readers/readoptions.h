#pragma once

#include <QJsonObject>

namespace benchlens {

/// What the user has said about files that cannot explain themselves.
struct ReadOptions {
    /// Column mappings for plain tables, by header signature; the one under "*" applies to every table.
    QJsonObject tableMappings;
};

} // namespace benchlens
