#include "core/readers/pathlayout.h"

#include "core/readers/folders.h"

namespace benchlens {
namespace {

/// Each wildcard multiplies the ways in which a path can be tried.
constexpr int mostWildcards = 16;

QDateTime dateFrom(const QString& text)
{
    static const QRegularExpression digits(
        R"(^(\d{4})\D?(\d\d)\D?(\d\d)(?:\D?(\d\d)\D?(\d\d)(?:\D?(\d\d))?)?Z?$)");
    const auto match = digits.match(text);
    const auto part = [&](int group) { return match.captured(group).toInt(); };
    const QDate day(part(1), part(2), part(3));
    return day.isValid() ? QDateTime(day, QTime(part(4), part(5), part(6)), Qt::UTC) : QDateTime();
}

void setOnRun(RunInfo& run, const Field& field, const QString& value)
{
    using enum Field::Kind;
    switch (field.kind()) {
    case Project: run.project = value; break;
    case Folder: run.folder = value; break;
    case Toolkit: run.toolkit = value; break;
    case Target: run.target = value; break;
    case Version: run.version = value; break;
    case Date:
        if (const QDateTime date = dateFrom(value); !date.isValid())
            run.caveats << Note{NoteKind::AmbiguousDate, {'"' + value + '"'}};
        else if (date.date() != run.date.date() || date.time() != QTime(0, 0))
            run.date = date;
        break;
    default: run.label = value;
    }
}

/// The suite that the file itself records still tells its cases apart.
void setSuite(Case& item, const QString& suite, bool guessed)
{
    if (!guessed && item.plainSuite() != suite)
        item.family = item.family.isEmpty() ? item.plainSuite() : item.plainSuite() + '/' + item.family;
    if (guessed && item.name == item.suite)
        item.name = suite;
    item.suite = suite;
    item.suiteFamily.clear();
}

void setOnCases(std::vector<Case>& cases, const Field& field, const QString& value, const QString& path)
{
    const bool oneSuite =
        std::ranges::all_of(cases, [&](const Case& item) { return item.suite == cases.front().suite; });
    for (Case& item : cases) {
        if (field == fields::suite) {
            setSuite(item, value,
                     oneSuite &&
                         (path.contains(item.suite, Qt::CaseInsensitive) || item.suite == unnamedSuite));
        } else if (field == fields::caseName) {
            item.name = cases.size() == 1 ? value : value + '/' + item.name;
            item.family = cases.size() == 1 ? value : value + '/' + item.family;
        } else if (field != fields::metric) {
            item.parameters.set(field.name(), value);
        } else if (!item.series.empty()) {
            Metric& metric = item.series.front().metric;
            metric = Metric(value, metric.unit(), metric.better());
        }
    }
}

/// A name that was guessed from a part of the path gives way to what the layout says about that part.
void dropGuesses(RunInfo& run, const PathLayout::Values& values, const QString& path)
{
    QStringList names = path.split('/');
    names << QFileInfo(path).completeBaseName();
    if (std::ranges::all_of(run.version.split('/'),
                            [&](const QString& name) { return names.contains(name); }))
        run.version.clear();
    const auto isClaimed = [&](const QString& name) {
        return std::ranges::count(values, name, &PathLayout::Values::value_type::second) > 0;
    };
    if (isClaimed(run.target))
        run.target.clear();
}

} // namespace

Result<PathLayout> PathLayout::parse(const QString& text)
{
    static const QRegularExpression token(R"(\{([^{}/]*)\}|\*\*+/?|\*|[^{}*]+|[{}])");
    PathLayout layout;
    layout.m_text = text.trimmed();
    const auto refuse = [&](const QString& reason) {
        return failure("the layout '" + layout.m_text + "' " + reason);
    };
    if (layout.m_text.startsWith('/'))
        return refuse("starts with /; give the path below the opened folder");

    QString pattern;
    int wildcards = 0;
    for (const QRegularExpressionMatch& match :
         token.globalMatch(layout.m_text.startsWith("./") ? layout.m_text.mid(2) : layout.m_text)) {
        const QString part = match.captured();
        const QString name = match.captured(1).trimmed();
        if (!name.isEmpty()) {
            const Field field = Field::named(name);
            const auto known = std::ranges::find(layout.m_fields, field);
            pattern += known == layout.m_fields.end()
                           ? QString("([^/]+)")
                           : QString("\\g{%1}").arg(known - layout.m_fields.begin() + 1);
            unite(layout.m_fields, {field});
        } else if (part.contains('{') || part.contains('}')) {
            return refuse("has a brace that encloses no name; write a field as {version}");
        } else if (part.startsWith("**")) {
            pattern += part.endsWith('/') ? "(?:[^/]+/)*" : ".*";
        } else {
            pattern += part == u"*" ? "[^/]*" : QRegularExpression::escape(part);
        }
        wildcards += part.startsWith('*') || part.startsWith('{') ? 1 : 0;
    }
    if (wildcards > mostWildcards)
        return refuse("has more than the limit of 16 names and stars");
    layout.m_expression = QRegularExpression(QRegularExpression::anchoredPattern(pattern),
                                             QRegularExpression::CaseInsensitiveOption);
    return layout;
}

std::optional<PathLayout::Values> PathLayout::match(const QString& path) const
{
    if (isEmpty())
        return Values();
    const QRegularExpressionMatch match = m_expression.match(path);
    if (!match.hasMatch())
        return std::nullopt;
    Values values;
    for (const Field& field : m_fields)
        values.emplace_back(field, match.captured(static_cast<int>(values.size()) + 1));
    return values;
}

void PathLayout::apply(std::vector<Run>& runs, const QString& path) const
{
    if (isEmpty() || runs.empty())
        return;
    Values values = match(path).value();
    // What tells the runs of one file apart is recorded in it, and no guess.
    const auto varies = [&](const Field& field) {
        return std::ranges::any_of(runs, [&](const Run& run) {
            return field.valueIn(run.info) != field.valueIn(runs.front().info);
        });
    };
    std::erase_if(values, [&](const auto& value) { return varies(value.first); });
    const QString fileName = m_text.section('/', -1);
    for (Run& run : runs) {
        run.info.laidOut = true;
        dropGuesses(run.info, values, path);
        const bool spansFiles = !run.info.key.startsWith(run.info.sources.front());
        for (const auto& [field, value] : values) {
            if (!field.isOfRun()) {
                setOnCases(run.cases, field, value, path);
                continue;
            }
            setOnRun(run.info, field, value);
            if (spansFiles && fileName.contains('{' + field.name() + '}', Qt::CaseInsensitive))
                run.info.key += '#' + value;
        }
    }
}

} // namespace benchlens
