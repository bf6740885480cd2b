#pragma once

#include "core/readers/source.h"
#include "core/readers/tables/description.h"

#include <QRegularExpression>

namespace benchlens {

enum class Syntax { Delimited, Json, Markdown, Workbook, AlignedText, Labels, Pattern };

/// A format that is only data: a [[format]] of a project file, or one in resources/formats.
struct DescribedFormat {
    QString name;
    QStringList marks;            ///< Texts that the start of its files all hold, in any letter case.
    std::optional<Syntax> syntax; ///< Absent for whichever a file has.
    QRegularExpression starts;    ///< Of a block of labels.
    QRegularExpression ends;
    Description description;
    QString toolkit;
    QString primary; ///< The metric that comes first.
    QStringList
        bestOf; ///< Among cases that differ only in name and these parameters, the best is a case too.
    bool serving = false; ///< Each record is one execution of a load test.

    /// With neither, it describes every table of its project.
    bool isRecognisable() const { return !marks.isEmpty() || !description.pattern.isEmpty(); }
};

/// The [[format]] entries of a TOML text. A mistake has its line.
Result<std::vector<DescribedFormat>> parseFormats(const QString& path, std::string_view toml);

const std::vector<DescribedFormat>& builtInFormats();

} // namespace benchlens
