#include "core/model/serving.h"
#include "core/readers/folders.h"
#include "core/readers/tables/serving.h"

namespace benchlens::tables {
namespace {

constexpr auto anyCase = QRegularExpression::CaseInsensitiveOption;

QRegularExpression word(const QString& alternatives)
{
    return QRegularExpression("(?<![a-z0-9.])(?:" + alternatives + ")(?![a-z0-9]|\\.\\d)", anyCase);
}

/// Removes from a name what it says about the load and the set-up, and adds what the file did not record.
QString withoutLoad(QString name, Run& run, const QStringList& swept)
{
    static const QRegularExpression stated(R"(([a-z][a-z_]*)=([^-=]+))", anyCase);
    static const std::vector<std::pair<QString, QRegularExpression>> loads = {
        {serving::concurrency, word(R"((?:(c)|conc|concurrency)[-_]?(\d+))")},
        {serving::requestRate,
         word(R"((?:(r)|qps|rps|(?:request[-_]?)?rate)[-_]?([\d.]*\d|inf)|([\d.]*\d|inf)(?:qps|rps))")},
        {"batch", word(R"((?:(b)|bs|batch)[-_]?(\d+))")}};
    Parameters& parameters = run.cases.front().parameters;
    for (const QRegularExpressionMatch& match : stated.globalMatch(name)) {
        if (canBeSetting(match.captured(1), match.captured(2)) &&
            !run.info.settings.contains(match.captured(1)) && match.captured(1) != u"max_concurrency" &&
            match.captured(1) != u"num_prompts" && !parameters.contains(match.captured(1)))
            run.info.settings.set(match.captured(1), match.captured(2));
    }
    name.remove(stated);
    for (const auto& [key, spelling] : loads) {
        QRegularExpressionMatch match;
        if (swept.contains(key) || name.lastIndexOf(spelling, &match) < 0)
            continue;
        const auto value = parseNumber(QStringView(match.captured(2) + match.captured(3)));
        const bool hasLoad =
            parameters.contains(serving::concurrency) || parameters.contains(serving::requestRate);
        // One letter is a load only if the file agrees, or records none.
        const bool isSure = match.capturedLength(1) == 0 || (key == serving::concurrency && !hasLoad);
        if (value && isSure && !parameters.contains(key))
            parameters.set(key, exactNumber(*value));
        if (value && parseNumber(parameters.value(key)) == value)
            name.remove(match.capturedStart(), match.capturedLength());
    }
    return name;
}

/// Less the words that count reruns, identify a job, or could be in any such name.
QString tellingPart(QString name, const QStringList& known)
{
    static const QRegularExpression idle = word(
        R"((?:(?:re)?run|rep|r|trial|seed)[-_]?\d+|\d|(?=[a-f]*\d)(?=\d*[a-f])[\da-f]{6,}|bench(?:marks?)?|serv(?:e|ing)|)"
        R"(results?|summary|outputs?|logs?|out|profile|export|aiperf|genai|perf|analyzer|openai|chat|artifacts|runs)");
    return withoutDatesAnd(withoutDatesAnd(std::move(name), known).remove(idle), {});
}

/// Takes the words that say what was asked of the server: "in1024_out128", "10000-500", "sharegpt".
QString takeWorkload(QString& name)
{
    static const QRegularExpression workload = word(
        R"((?:in(?:put)?|out(?:put)?|[io]sl)[-_]?\d+k?|\d{2,}[-_x]\d{2,}|\d+k[-_]?\d+k|sharegpt|sonnet|random)");
    QStringList words;
    for (const QRegularExpressionMatch& match : workload.globalMatch(name))
        words << match.captured().toLower();
    name = withoutDatesAnd(name.remove(workload), {});
    return words.join('_');
}

} // namespace

void placeLoadTest(Run& run, const QString& file, const QStringList& swept)
{
    static const QRegularExpression parallelism = word(R"(([tpd]p)[-_]?(\d+))");
    RunInfo& info = run.info;
    Case& item = run.cases.front();
    const QString model =
        item.suite == unnamedSuite ? "serving" : item.suite.section('/', -1, -1, QString::SectionSkipEmpty);
    QStringList names = nearbyNames(file);
    const QString stem = QFileInfo(names.takeFirst()).completeBaseName();
    QString own = withoutLoad(stem, run, swept);
    for (const QRegularExpressionMatch& match : parallelism.globalMatch(stem + '/' + names.join('/'))) {
        if (!info.settings.contains(match.captured(1).toLower()))
            info.settings.set(match.captured(1).toLower(), match.captured(2));
    }

    QString version;
    for (const QString& folder : names) {
        const QString unloaded = withoutLoad(folder, run, swept);
        if (isHardwareName(folder) && info.target.isEmpty())
            info.target = folder;
        else if (version.isEmpty() && !isRerunFolder(folder) &&
                 (looksLikeVersion(folder) || !tellingPart(unloaded, {}).isEmpty() ||
                  withoutDatesAnd(folder, {}).isEmpty()))
            version = unloaded == folder ? folder : withoutDatesAnd(unloaded, {});
    }
    own = looksLikeVersion(own) ? own
                                : tellingPart(own, {item.suite, model, version, info.toolkit, info.target});
    item.family = takeWorkload(own);
    item.suite = model;
    item.name = item.family.isEmpty() ? model : item.family;
    if (looksLikeVersion(own))
        version = std::exchange(own, {});
    if (info.version.isEmpty())
        info.version = version;
    if (!own.isEmpty())
        info.target = info.target.isEmpty() ? own : info.target + " (" + own + ')';
}

} // namespace benchlens::tables
