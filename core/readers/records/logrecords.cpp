#include "core/readers/consoletext.h"
#include "core/readers/records/sources.h"
#include "core/readers/tables/tableunit.h"
#include "core/readers/text.h"

namespace benchlens::tables {
namespace {

/// "140265 usec" of "140265 usec (standard deviation 13903 usec)".
std::string valueOf(const QString& text)
{
    static const QRegularExpression number(R"(^(-?\d[\d.,]*(?:e[-+]?\d+)?)\s+(\S+))");
    const QRegularExpressionMatch match = number.match(text);
    if (!match.hasMatch())
        return text.compare(u"None", Qt::CaseInsensitive) == 0 ? std::string() : text.toStdString();
    return match.captured(parseUnit(match.captured(2)) ? 0 : 1).toStdString();
}

std::optional<Record::value_type> labelIn(const QString& line)
{
    static const QRegularExpression labelled(R"(^(\pL[^:=]{0,80}):\s+(\S.*)$)");
    const QRegularExpressionMatch match = labelled.match(line);
    if (!match.hasMatch())
        return std::nullopt;
    return std::pair(match.captured(1).simplified().toStdString(), valueOf(match.captured(2)));
}

void addContext(const QString& line, std::map<std::string, std::string>& context)
{
    constexpr std::size_t mostKept = 1000;
    static const QRegularExpression assignment(R"((?<=[( ])(\w+)=(?:'([^']*)'|([\w.+-]+)(?=[,)])))");
    static const QRegularExpression heading(R"(^#+ (.+))");
    Record found;
    if (const QRegularExpressionMatch match = heading.match(line); match.hasMatch())
        found.emplace_back("heading", match.captured(1).toStdString());
    if (const auto label = labelIn(line))
        found.push_back(*label);
    for (const QRegularExpressionMatch& match : assignment.globalMatch(line))
        found.emplace_back(match.captured(1).toStdString() + '=',
                           valueOf(match.captured(2) + match.captured(3)));
    for (const auto& [name, value] : found) {
        if (context.size() < mostKept || context.contains(name))
            context[name] = value.substr(0, 200);
    }
}

} // namespace

Result<Sheet> labelledSheet(const Source& source, const QRegularExpression& starts,
                            const QRegularExpression& ends, ProblemList& problems)
{
    RecordList records;
    std::map<std::string, std::string> context;
    Record block;
    int start = 0;
    const auto close = [&] {
        block.insert(block.end(), context.begin(), context.end());
        records.add(std::exchange(block, {}), std::exchange(start, 0));
    };
    const QByteArray plain = plainText(source.text());
    for (const auto [bytes, number] : text::Lines(text::view(plain))) {
        if (source.progress().cancelled())
            return source.fail(0, "cancelled");
        // A progress bar writes over its own line.
        const QString line = text::toQString(bytes).trimmed().section('\r', -1).trimmed();
        if (line.contains(starts)) {
            if (start > 0)
                close();
            start = number;
        } else if (start > 0 && line.contains(ends)) {
            close();
        }
        if (start == 0)
            addContext(line, context);
        else if (const auto label = labelIn(line))
            block.push_back(*label);
    }
    if (start > 0 && !QString("").contains(ends))
        problems.add(source.problem(start, "the file stops inside the results that start here"));
    if (start > 0)
        close();
    return records.sheet(source, Sheet::Shape::Records);
}

Result<QRegularExpression> compileLogPattern(const QString& pattern)
{
    QRegularExpression expression(pattern, QRegularExpression::MultilineOption);
    if (!expression.isValid())
        return failure("the pattern is not a regular expression: " + expression.errorString());
    if (expression.namedCaptureGroups().join(QString()).isEmpty())
        return failure(R"(the pattern has no named group, such as (?<time_ms>[\d.]+))");
    return expression;
}

QString logText(std::string_view content)
{
    const QByteArray plain = plainText(content);
    QString all;
    for (const text::Line line : text::Lines(text::view(plain)))
        all += text::toQString(line.text) + '\n';
    return all;
}

Result<Sheet> patternSheet(const Source& source, const QRegularExpression& pattern, std::string& rest)
{
    const QString log = logText(source.text());
    const QStringList groups = pattern.namedCaptureGroups();
    RecordList records;
    qsizetype done = 0;
    int line = 1;
    qsizetype lineCounted = 0;
    for (const QRegularExpressionMatch& match : pattern.globalMatch(log)) {
        if (source.progress().cancelled())
            return source.fail(0, "cancelled");
        if (match.capturedLength() == 0)
            continue;
        line += static_cast<int>(
            QStringView(log).sliced(lineCounted, match.capturedStart() - lineCounted).count('\n'));
        lineCounted = match.capturedStart();
        Record record;
        for (int group = 1; group < groups.size(); ++group) {
            if (!groups[group].isEmpty())
                record.emplace_back(groups[group].toStdString(),
                                    match.captured(group).trimmed().toStdString());
        }
        records.add(record, line);

        if (match.capturedEnd() <= done)
            continue;
        const qsizetype first = std::max(done, log.lastIndexOf('\n', match.capturedStart()) + 1);
        const qsizetype end = log.indexOf('\n', match.capturedEnd() - 1);
        rest += log.sliced(done, std::min(first, end) - done).toStdString();
        rest.append(
            static_cast<std::size_t>(
                QStringView(log).sliced(std::min(first, end), end - std::min(first, end)).count('\n')),
            '\n');
        done = end;
    }
    rest += log.sliced(done).toStdString();
    return records.sheet(source, Sheet::Shape::Records);
}

} // namespace benchlens::tables
