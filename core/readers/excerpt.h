#pragma once

#include "core/model/diagnostic.h"
#include "core/model/progress.h"

#include <QStringList>

namespace benchlens {

/// The lines around a place in a file, short enough to show.
struct Excerpt {
    int firstLine = 1;
    QStringList lines;
};

Result<Excerpt> readExcerpt(const QString& path, int line, const Progress& progress = {});

} // namespace benchlens
