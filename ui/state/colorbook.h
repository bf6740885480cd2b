#pragma once

#include "core/catalogue/catalogue.h"
#include "core/select/request.h"

#include <QHash>

namespace benchlens {

/// Remembers each side's colour, so that a run looks the same in every tab.
class ColorBook {
public:
    /// Colours the sides that have none. No two sides of one request share a colour.
    /// The catalogue, where there is one, tells which queries pick the same runs.
    void assign(Request& request, const Snapshot* catalogue);

private:
    QHash<QString, int> m_colors;
    QHash<QString, int> m_nextOfToolkit;
};

} // namespace benchlens
