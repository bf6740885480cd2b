#pragma once

#include "core/model/run.h"

#include <string_view>

/// The sides of a comparison hold the same rocFFT tokens, and are read at the same time. A token's name and
/// parameters take more memory than its samples, so the side that comes second shares the first one's.
/// A fixed number of tokens is kept. Safe to use from any thread.
namespace benchlens::recenttokens {

/// Sets the case's name, parameters, flops and bytes, if the token is remembered for its suite and line.
bool recall(std::string_view token, Case& item);
void remember(std::string_view token, const Case& item);

} // namespace benchlens::recenttokens
