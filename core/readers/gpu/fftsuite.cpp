#include "core/readers/gpu/fftsuite.h"

#include "core/readers/text.h"

#include <QRegularExpression>

#include <algorithm>

namespace benchlens {

namespace {

/// Returns the words that say nothing about the kind.
QString learnFromName(const QString& name, FftKind& kind)
{
    QStringList rest;
    for (const QString& word : name.split('_')) {
        if (!kind.learn(text::view(word.toLower().toUtf8())))
            rest << word;
    }
    return rest.join('_');
}

/// Without "-I" the placement is unknown: some versions of the script ran in place all the same.
void learnFromCommandLine(std::string_view line, FftKind& kind)
{
    kind.transform = "complex";
    std::string_view previous;
    for (const std::string_view word : text::words(line)) {
        if (previous == "-f")
            kind.learn(word);
        else if (previous == "-D")
            kind.direction = word == "1" ? "inverse" : "forward";
        else if (word == "-R")
            kind.transform = "real";
        else if (word == "-I")
            kind.placement = "in-place";
        else if (previous == "-o")
            learnFromName(text::toQString(word).section('/', -1).section('.', 0, 0), kind);
        previous = word;
    }
}

void learnFromOldName(FftSuite& suite)
{
    static const QRegularExpression pattern(
        R"(^radix\d+_dim([123])_[a-z]+_n(\d{1,9})(_inv)?(?:_ratio((?:_\d{1,6})+))?)");
    const auto match = pattern.match(suite.name);
    if (!match.hasMatch())
        return;
    suite.fromOldScript = true;
    suite.kind.direction = match.hasCaptured(3) ? "inverse" : "forward";
    suite.batch = std::max(1, match.captured(2).toInt());
    const QStringList ratios = match.captured(4).split('_', Qt::SkipEmptyParts);
    for (int index = 1; index < match.captured(1).toInt(); ++index)
        suite.lengthRatios.push_back(std::clamp(ratios.value(index - 1).toInt(), 1, 512));
}

/// Whether the line is empty or a title that someone typed, rather than a row or the columns' names.
bool isProse(std::string_view line)
{
    return !text::leadingNumber(line) && !FftProblem::looksLikeToken(line) &&
           !text::contains(line, "median_sample");
}

void learnFromComment(std::string_view comment, FftSuite& suite)
{
    const auto pair = text::keyValue(comment);
    if (pair && text::equalsIgnoringCase(pair->first, "title")) {
        suite.hasTitle = true;
        learnFromName(text::toQString(pair->second), suite.kind);
    } else if (text::equalsIgnoringCase(comment.substr(0, 9), "dimension") && !pair) {
        suite.hasColumnLine = true;
    } else if (text::contains(comment, "timing.py")) {
        suite.fromOldScript = true;
        learnFromCommandLine(comment, suite.kind);
    }
}

} // namespace

FftSuite FftSuite::describe(const QString& stem, std::string_view content)
{
    FftSuite suite{.name = stem};
    for (const auto [line, number] : text::Lines(content)) {
        const std::string_view trimmed = text::trimmed(line);
        if (trimmed.starts_with('#')) {
            learnFromComment(text::trimmed(trimmed.substr(1)), suite);
        } else if (!isProse(trimmed)) {
            suite.firstRow = trimmed;
            break;
        }
    }
    if (const QString rest = learnFromName(stem, suite.kind); rest != stem)
        suite.family = rest.isEmpty() ? "rocfft" : rest;
    learnFromOldName(suite);
    return suite;
}

Case FftSuite::newCase(int line) const
{
    return {.suite = name, .suiteFamily = family, .line = line};
}

} // namespace benchlens
