#pragma once

#include "core/select/request.h"

#include <QHash>

namespace benchlens {

/// Remembers each side's colour, so that a run looks the same in every tab.
class ColorBook {
public:
    /// Colours the sides that have none. No two sides of one request share a colour.
    void assign(Request& request);

private:
    QHash<QString, int> m_colors;
    QHash<QString, int> m_nextOfToolkit;
};

} // namespace benchlens
