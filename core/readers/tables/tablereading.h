#pragma once

#include "core/readers/reader.h"
#include "core/readers/tables/formats.h"
#include "core/readers/tables/proposal.h"

namespace benchlens::tables {

/// How a file becomes records, and what is known of their meaning.
struct Route {
    Syntax syntax = Syntax::Delimited;
    DescribedFormat format; ///< Empty where all is left to the guesses.
};

/// By the first pattern or marks that fit: the options', the project's, the remembered and the built-in.
std::optional<Route> describedRoute(const Source& source, bool usersOnly = false);
/// By the file's name and first bytes.
Route plainRoute(const Source& source);
/// Whether a file that no format claims is worth reading by its plain route.
bool mayHoldRecords(const Source& source, Syntax syntax);

/// The file's tables. `rest` gets the text of a log that is in none of them.
Result<std::vector<Grid>> readGrids(const Source& source, const Route& route, ProblemList& problems,
                                    std::string& rest);
/// Under which the user's word on this table is remembered.
QString signatureOf(const Grid& grid, const Route& route);
/// The format's and the project's word, under the user's.
Description descriptionOf(const Source& source, const Grid& grid, const Route& route);

Result<Parsed> readRecords(const Source& source, const Route& route);

} // namespace benchlens::tables
