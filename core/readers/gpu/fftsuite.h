#pragma once

#include "core/readers/gpu/fftproblem.h"

namespace benchlens {

/// What a rocFFT file's name and comment lines say about all its rows.
struct FftSuite {
    QString name;
    QString family; ///< The name less the words for the kind; empty when it has none.
    FftKind kind;
    bool hasTitle = false;      ///< "# title:", from ROCm 5.0: times are in milliseconds.
    bool hasColumnLine = false; ///< "# dimension ...", up to ROCm 4.5: times are in seconds.
    bool fromOldScript = false; ///< Its name or command line is that of the timing script up to ROCm 4.5.
    std::string_view firstRow;  ///< A view of the text.

    /// Before ROCm 3.3 a row has the first length alone, and the name has the rest.
    std::vector<double> lengthRatios = {1};
    double batch = 1;

    static FftSuite describe(const QString& stem, std::string_view content);
    Case newCase(int line) const;
};

} // namespace benchlens
