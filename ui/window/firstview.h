#pragma once

#include "core/select/library.h"
#include "core/select/request.h"

namespace benchlens {

struct FirstView {
    Request request;
    bool isHistory = false;
};

/// The first comparison of these runs; or, of many versions, their history with its largest step.
FirstView firstView(const QStringList& runIds, Library& library, const Progress& progress);

} // namespace benchlens
