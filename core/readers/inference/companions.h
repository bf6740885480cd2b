#pragma once

#include "core/readers/reader.h"

/// For runs that are spread over several files. Whichever of them is read gives the whole run under the same
/// key, so that one file can be opened alone; `keepFullestCase` then drops the repeats.
namespace benchlens::inference {

/// A file of the source's run, loaded; it may be the source itself.
Result<Source> openPart(Source& source, const QString& path);

/// Leaves the source with its own problems; those of other files, which they report themselves, become
/// caveats. Fails when there is nothing but problems.
Result<Parsed> withOwnProblems(Parsed parsed, const Source& source);

/// A `Reader::join` for runs of one case.
void keepFullestCase(Run& run, std::vector<Diagnostic>& problems);

/// Adds the model file that a result names, if it is inside the opened folder. The name is from the machine
/// that measured, so its last parts are looked for in the folders around the result.
void addNamedModel(Parsed& parsed, const Source& source, const QString& network, const QString& modelPath);

} // namespace benchlens::inference
