#pragma once

#include "core/pair/row.h"
#include "core/select/library.h"
#include "core/select/request.h"

namespace benchlens {

/// Renames that would pair cases which only the reference has with similar ones which only the candidate has,
/// the most likely first. Whole suites are matched where they can be, single cases otherwise.
std::vector<Rename> suggestRenames(const std::vector<Row>& rows);
/// For the request's first compared side; none when a side cannot be read.
std::vector<Rename> suggestRenames(const Request& request, Library& library, const Progress& progress = {});

} // namespace benchlens
