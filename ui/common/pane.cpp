#include "ui/common/pane.h"

namespace benchlens {

Pane::Pane(const QString& id, const QString& title)
{
    setObjectName(id);
    setWindowTitle(title);
    setAccessibleName(title);
}

} // namespace benchlens
