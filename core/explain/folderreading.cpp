#include "core/explain/folderreading.h"

#include "core/judge/analysis.h"
#include "core/pair/firstcomparison.h"

namespace benchlens {
namespace {

using Parts = std::vector<std::pair<QString, QString>>; ///< A field's name, and its value.

/// Replaces the first whole-word use of each value that is not inside another's braces.
QString patternOf(QString path, Parts parts)
{
    std::ranges::stable_sort(parts, std::greater(), [](const auto& part) { return part.second.size(); });
    for (const auto& [name, value] : parts) {
        const QString literal = QRegularExpression::escape(value);
        for (const QString& expression :
             {"(?<![^/])" + literal + "(?![^/])", "(?<![[:alnum:]{])" + literal + "(?![[:alnum:]}])"}) {
            const auto match =
                QRegularExpression(expression, QRegularExpression::CaseInsensitiveOption).match(path);
            if (!value.isEmpty() && match.hasMatch()) {
                path.replace(match.capturedStart(), match.capturedLength(), '{' + name + '}');
                break;
            }
        }
    }
    return path;
}

FileReading readingOf(const Run& run, const QString& file, const Listing& listing, const Parameters& apart)
{
    QStringList suites;
    for (const Case& item : run.cases) {
        if ((item.file == file || run.info.sources.size() == 1) &&
            (suites.isEmpty() || suites.back() != item.suite))
            suites << item.suite;
    }
    suites.removeDuplicates();
    const RunInfo& info = run.info;
    FileReading reading{.path = listing.below(file),
                        .toolkit = info.toolkit,
                        .target = info.target,
                        .version = info.version,
                        .suites = listed(suites)};

    Parts parameters;
    for (const Parameter parameter : apart)
        parameters.emplace_back(parameter.key.toString(), parameter.value.toString());
    for (const auto& [field, value] : listing.layout.match(reading.path).value_or(PathLayout::Values())) {
        if (field.kind() >= Field::Kind::Part)
            parameters.emplace_back(field.name(), value);
    }
    Parameters named;
    for (const auto& [name, value] : parameters) {
        if (!value.isEmpty())
            named.set(name, value);
    }
    reading.parameters = named.toString();
    Parts parts = {{fields::version.name(), info.version},
                   {fields::target.name(), info.target},
                   {fields::toolkit.name(), info.toolkit},
                   {fields::suite.name(), suites.size() == 1 ? suites.front() : QString()}};
    parts.insert(parts.end(), parameters.begin(), parameters.end());
    reading.pattern = listing.layout.isEmpty() ? patternOf(reading.path, parts) : listing.layout.text();
    return reading;
}

/// What the texts all start and end with, up to a gap between words, around a star.
QString generalised(const QStringList& texts)
{
    const QString& first = texts.front();
    qsizetype start = first.size();
    qsizetype end = first.size();
    for (const QString& text : texts) {
        start = std::min<qsizetype>(start, std::ranges::mismatch(first, text).in1 - first.begin());
        end = std::min<qsizetype>(
            end,
            std::mismatch(first.rbegin(), first.rend(), text.rbegin(), text.rend()).first - first.rbegin());
    }
    if (texts.count(first) == texts.size())
        return first;
    end = std::min(end, std::ranges::min(texts, {}, &QString::size).size() - start);
    while (start > 0 && first[start - 1].isLetterOrNumber())
        --start;
    while (end > 0 && first[first.size() - end].isLetterOrNumber())
        --end;
    return first.first(start) + '*' + first.last(end);
}

QString suggestedLayout(const std::vector<FileReading>& files)
{
    static const QRegularExpression fixed(R"(\{[^{}/]+\}|/)");
    QMap<QStringList, std::vector<QStringList>> literalsByShape;
    for (const FileReading& file : files) {
        QStringList shape;
        for (const QRegularExpressionMatch& match : fixed.globalMatch(file.pattern))
            shape << match.captured();
        if (!file.pattern.isEmpty())
            literalsByShape[shape].push_back(file.pattern.split(fixed));
    }
    if (literalsByShape.isEmpty())
        return {};
    const auto commonest = std::max_element(literalsByShape.cbegin(), literalsByShape.cend(),
                                            [](const auto& a, const auto& b) { return a.size() < b.size(); });
    QString layout;
    for (qsizetype index = 0; index <= commonest.key().size(); ++index) {
        QStringList texts;
        for (const QStringList& literals : *commonest)
            texts << literals[index];
        layout += generalised(texts) + commonest.key().value(index);
    }
    return layout;
}

/// By run id.
QHash<QString, Parameters> whatKeepsApart(const std::vector<RunPtr>& runs)
{
    QHash<QString, Parameters> found;
    const Selection all = select({}, runs).value_or(Selection());
    for (const Pick& pick : all.picks) {
        for (const Field& field : all.separated) {
            const auto holder = std::ranges::find_if(
                pick.cases, [&](const Case* item) { return field.findIn(item->parameters).has_value(); });
            if (holder != pick.cases.end())
                found[pick.run->info.id].set(field.name(), field.valueIn(**holder));
        }
    }
    return found;
}

RunEntry entryOf(const Run& run)
{
    QMap<QString, qint64> counts;
    for (const Case& item : run.cases)
        ++counts[item.suite];
    RunEntry entry{run.info};
    for (const auto [suite, count] : counts.asKeyValueRange())
        entry.suites.push_back({suite, count});
    return entry;
}

std::optional<SidePairing> pairingOf(const Entries& entries, const std::vector<RunPtr>& runs,
                                     std::span<const RunInfo* const> infos)
{
    const PairSelector selectBoth = [&](const std::vector<Query>& queries) {
        return selectTogether({{queries[0], runs}, {queries[1], runs}}, infos, Use::Side);
    };
    const std::vector<Query> queries = firstComparison(entries, selectBoth);
    if (queries.size() < 2)
        return std::nullopt;
    const auto sides = selectBoth(queries);
    const auto analysis = analyse(*sides[0], {*sides[1]}, {.test = Test::None});
    if (!analysis)
        return std::nullopt;
    const Comparison& comparison = (*analysis)->comparisons.front();
    SidePairing pairing{comparison.reference.label, comparison.candidate.label, comparison.pairCount(),
                        comparison.count(Verdict::Removed), comparison.count(Verdict::Added)};
    std::ranges::copy_if(comparison.cautions, std::back_inserter(pairing.notes), [](const Note& note) {
        return note.kind >= NoteKind::Copies && note.kind <= NoteKind::DuplicateNames;
    });
    return pairing;
}

} // namespace

Result<FolderReading> explainFolder(const QString& folder, const ReadOptions& options,
                                    const Progress& progress)
{
    const auto parts = listProjects(folder, options, {}, progress);
    if (!parts)
        return Failure(parts.error());
    // Folders in it that have a project file are projects of their own.
    if (parts->empty())
        return FolderReading();
    const Listing& listing = parts->front().listing;
    Scan scan = scanFiles(listing, options, progress);
    if (progress.cancelled())
        return failure("cancelled");

    std::vector<RunPtr> runs;
    std::vector<const RunInfo*> infos;
    std::vector<RunEntry> outlined;
    for (Run& run : scan.runs) {
        outlined.push_back(entryOf(run));
        infos.push_back(&runs.emplace_back(std::make_shared<const Run>(std::move(run)))->info);
    }
    Entries entries;
    std::ranges::transform(outlined, std::back_inserter(entries),
                           [](const RunEntry& entry) { return &entry; });

    FolderReading reading{.layout = listing.layout.text(),
                          .runs = static_cast<int>(runs.size()),
                          .sides = static_cast<int>(originsOf(entries).size()),
                          .pairing = pairingOf(entries, runs, infos)};
    const QHash<QString, Parameters> apart = whatKeepsApart(runs);
    for (const RunPtr& run : runs) {
        for (const QString& file : run->info.sources)
            reading.files.push_back(readingOf(*run, file, listing, apart.value(run->info.id)));
        for (const QString& copy : run->info.copies)
            reading.files.push_back(
                {.path = listing.below(copy), .copyOf = listing.below(run->info.sources.front())});
    }
    reading.suggestedLayout = suggestedLayout(reading.files);
    QSet<QString> read;
    for (const FileReading& file : reading.files)
        read << file.path;
    for (const auto* unread : {&scan.problems, &scan.skipped}) {
        for (const Diagnostic& reason : *unread) {
            if (const QString path = listing.below(reason.file); !read.contains(path)) {
                read << path;
                reading.files.push_back({.path = path, .skipped = reason.message});
            }
        }
    }
    return reading;
}

} // namespace benchlens
