#include "core/readers/tables/heading.h"

#include "core/readers/folders.h"
#include <QHash>
#include <QRegularExpression>

#include <vector>

namespace benchlens::tables {

namespace {

using enum ColumnRole;

constexpr qsizetype longestHeader = 200;

template <typename Meaning>
QHash<QString, Meaning> glossary(std::initializer_list<std::pair<Meaning, QString>> entries)
{
    QHash<QString, Meaning> result;
    for (const auto& [meaning, words] : entries) {
        for (const QString& word : words.split(' '))
            result.insert(word, meaning);
    }
    return result;
}

/// By the whole header, without its spaces and underscores.
ColumnRole roleOfLabel(const QString& joined)
{
    static const auto roles = glossary<ColumnRole>({
        {Name, "name benchmark benchmarkname bench test testname testcase case casename kernel kernelname "
               "function op operator operation layer layername workload scenario label"},
        {Suite, "suite network networkname net model modelname netzwerk modell"},
        {Toolkit, "toolkit framework"},
        {Target, "target device devicename hardware machine gerät"},
        {Version, "version commit revision release"},
        {Run, "host hostname campaign session"},
        {Date, "date datum day timestamp datetime"},
        {Status, "status exitcode returncode exitstatus"},
        {MetricName, "metric metricname measure"},
        {ColumnRole::Unit, "unit units einheit timeunit"},
        {Count, "n count samples nsamples numsamples runs nruns numruns reps repeats repetitions iterations "
                "iters trials"},
        {Ignore, "# index idx id no nr row unnamed0 run runid iteration iter rep repeat repetition trial "
                 "sample lauf note notes comment comments remark remarks description message kommentar "
                 "bemerkung error seed pid user start end starttime endtime"},
        {Parameter,
         "m k size length batch batchsize bs threads numthreads nthreads precision dtype type mode "
         "width height depth channels bytes elements streams workers alpha beta sparsity density "
         "scale backend library engine größe concurrency maxconcurrency requestrate numprompts inputlen "
         "outputlen seqlen"},
    });
    return roles.value(joined, Automatic);
}

struct Quantity {
    QString base;
    Better better = Better::Unknown;
};

const QHash<QString, Quantity>& quantities()
{
    static const auto words = glossary<Quantity>({
        {{"s", Better::Lower},
         "time times timing latency latencies duration elapsed runtime walltime realtime zeit dauer laufzeit "
         "latenz ttft tpot itl e2el"},
        {{"items/s", Better::Higher}, "throughput speed durchsatz"},
        {{"B/s", Better::Higher}, "bandwidth bandbreite"},
        {{"J", Better::Lower}, "energy energie"},
        {{"W", Better::Lower}, "power"},
        {{"B", Better::Lower}, "memory mem rss ram vram footprint speicher"},
        {{"", Better::Higher}, "accuracy top1 top5 speedup efficiency"},
        {{"", Better::Lower}, "loss error perplexity misses faults instructions allocations allocs cycles"},
        {{"", Better::Unknown}, "score value result wert"},
    });
    return words;
}

/// "model_size" is memory although "size" is a setting, and "ctime" is a time.
std::optional<Quantity> quantityOf(const QStringList& words)
{
    static const QRegularExpression stored("(^|_)(model|file|weights?|engine|checkpoint|cache)_size(_|$)");
    static const QRegularExpression tail(R"(^p(25|75|9\d(\.\d+)?)$)");
    if (words.size() > 1 && words.back() == u"count")
        return std::nullopt;
    std::optional<Quantity> found;
    if (words.join('_').contains(tail))
        found = quantities()["time"];
    if (words.join('_').contains(stored))
        found = quantities()["memory"];
    for (const QString& word : words) {
        const auto known =
            quantities().constFind(word.endsWith(u"time") && !namesLibrary(word) ? "time" : word);
        if (known != quantities().cend())
            found = *known;
    }
    return found;
}

struct Word {
    QString text;
    qsizetype start = 0;
    qsizetype end = 0;
};

/// Splits "avgTime" but not "GiB".
std::vector<Word> wordsOf(const QString& text)
{
    static const QRegularExpression word(
        R"([\p{L}\p{N}%#\x{fffd}](?:(?!(?<=\p{Ll}{2})\p{Lu})[\p{L}\p{N}\x{fffd}]|[./](?=[\p{L}\p{N}]))*)");
    std::vector<Word> words;
    for (const QRegularExpressionMatch& match : word.globalMatch(text))
        words.push_back({match.captured(), match.capturedStart(), match.capturedEnd()});
    return words;
}

QStringList lowerWordsOf(const QString& text)
{
    QStringList words;
    for (const Word& word : wordsOf(text))
        words << word.text.toLower();
    return words;
}

/// Without brackets only some words are surely units: the "w" of "power_w" is, that of "stride_w" is not.
bool isSurelyUnit(const tables::Unit& unit, const QStringList& allWords)
{
    if (roleOfStatistic(unit.text.toLower()) != Automatic)
        return false;
    if (unit.isRate() || unit.base == u"%")
        return true;
    if (unit.base == u"B" && unit.text.size() > 1 && allWords.size() > 1 && !allWords.contains(u"per"))
        return true;
    if (unit.base == u"s" && unit.text.compare(u"h", Qt::CaseInsensitive) != 0)
        return unit.text.size() > 1 || allWords.size() > 1;
    return quantityOf(allWords).value_or(Quantity()).base == unit.base ||
           std::ranges::any_of(
               allWords, [&](const QString& word) { return quantities().value(word).base == unit.base; });
}

/// What the seconds at the end of "tok_s", "load_s" or "evals_s" are.
enum class Seconds { Time, Rate, Doubtful };

Seconds secondsAfter(const QStringList& before)
{
    static const QRegularExpression counted(
        "^[kmg]?(tok|img|req|inf|(tok|token|img|image|req|request|sample|item|frame|step|iter|iteration|op|"
        "inference|"
        "call|row|word|char|batche|querie|seq|sequence|example|pixel|element|msg|message|flop)s)$");
    static const QRegularExpression plural("^(it|iter|\\w+[^su]s)$");
    const QString base = quantityOf(before).value_or(Quantity()).base;
    if (before.isEmpty() || base == u"s" || before.contains(u"per"))
        return Seconds::Time;
    const bool isSummed = before.contains(u"total") && !base.endsWith(u"/s");
    if (before.back().contains(counted))
        return isSummed && before.back().endsWith('s') ? Seconds::Doubtful : Seconds::Rate;
    return before.back().contains(plural) || before.contains(u"throughput") || before.contains(u"rate")
               ? Seconds::Doubtful
               : Seconds::Time;
}

/// A header loses the stroke of "tok/s". Empty if it cannot be told whether it had one.
QString withStroke(QString text)
{
    static const QRegularExpression ending(
        R"([_ -](s|sec|second)(?=([_ -](mean|avg|median|std|min|max|p\d+))?$))",
        QRegularExpression::CaseInsensitiveOption);
    const qsizetype at = text.indexOf(ending);
    const QStringList before = lowerWordsOf(text.left(at));
    if (at < 0 || (!before.isEmpty() && parseUnit(before.back() + " s")))
        return text;
    const Seconds seconds = secondsAfter(before);
    return seconds == Seconds::Time ? text : seconds == Seconds::Rate ? text.replace(at, 1, '/') : QString();
}

std::optional<tables::Unit> takeUnitWords(QString& text)
{
    constexpr std::size_t longestUnit = 3;
    // "(10^-3 s)" and "(1000 items/s)" are not the units that they end in.
    static const QRegularExpression multiple(R"([(\[]\s*([x×*]?\s*\d|[kKMG] ))");
    if (multiple.match(text).hasMatch())
        return std::nullopt;
    const std::vector<Word> words = wordsOf(text);
    const QStringList lower = lowerWordsOf(text);
    // A unit comes last, or just before a statistic or a sample's number.
    for (std::size_t end = words.size(); end > 0; --end) {
        for (std::size_t begin = end - std::min(end, longestUnit); begin < end; ++begin) {
            QString spelling = words[begin].text;
            for (std::size_t next = begin + 1; next < end; ++next)
                spelling += ' ' + words[next].text;
            if (auto unit = parseUnit(spelling); unit && isSurelyUnit(*unit, lower)) {
                const qsizetype from =
                    words[begin > 0 && lower[begin - 1] == u"in" ? begin - 1 : begin].start;
                text.remove(from, words[end - 1].end - from);
                return unit;
            }
        }
        if (roleOfStatistic(lower[end - 1]) == Automatic && !lower[end - 1].back().isDigit())
            break;
    }
    return std::nullopt;
}

ColumnRole takeStatistic(QStringList& words)
{
    const auto found =
        std::ranges::find_if(words, [](const QString& word) { return roleOfStatistic(word) != Automatic; });
    if (found == words.end())
        return Automatic;
    const ColumnRole role = roleOfStatistic(*found);
    words.removeIf([&](const QString& word) {
        return roleOfStatistic(word) == role || (role == Stddev && (word == u"dev" || word == u"standard"));
    });
    return role;
}

ColumnRole roleOfValues(const Heading& heading, const QStringList& words, ColumnRole statistic)
{
    static const QRegularExpression numbered(
        R"(^(time_?|latency_?)?(run|sample|trial|rep|repeat|iter|iteration|messung|lauf|time|latency|t|r|#)_?\d+(_time|_latency)?$)");
    static const QRegularExpression setting(
        "(^|_)(timeout|limit|budget|interval|sleep|offered|target|requested)(_|$)");
    const bool measuredUnit = heading.unit && heading.unit->base != u"B" && heading.unit->base != u"Hz";
    const bool measured = heading.namesQuantity || measuredUnit;
    if (setting.match(heading.subject).hasMatch())
        return Parameter;
    if (statistic != Automatic && (measured || words.isEmpty() || statistic == Stddev))
        return statistic;
    if (numbered.match(heading.subject).hasMatch())
        return Sample;
    if (!heading.namesQuantity && looksLikeVersion(heading.label))
        return Versions;
    if (looksLikeTarget(heading.label))
        return Targets;
    if (measured)
        return ColumnRole::Metric;
    return heading.unit && heading.unit->base == u"Hz" ? Parameter : Automatic;
}

void readQualifiers(Heading& heading)
{
    static const QRegularExpression mishaps(
        R"((^|_)(errors?|failures?|failed|dropped|drops|misses|faults|timeouts|retries|stalls|(dropped|failed|lost)_\w+)(/|_per_))");
    static const QRegularExpression lost("_(drop|loss|degradation)$");
    static const QRegularExpression saved(
        "(^|_)(saved|savings?|(free|available)_v?(mem|ram)[a-z]*|mem(ory)?_(free|available))(_|$)");
    static const QRegularExpression comparison(
        "(^|_)(speedup|slowdown|ratio|relative|diff|difference|delta|change|gain|improvement|saved|vs)(_|$)");
    static const QRegularExpression preparation(
        "(^|_)(first|cold|load|loading|init|compile|build|warm_?up|set_?up|start_?up|tear_?down|(pre|post)_?"
        "process(ing)?)(_|$)");
    const bool mishapRate = mishaps.match(heading.key).hasMatch();
    if (mishapRate && heading.subject.isEmpty())
        heading.subject = heading.key;
    const bool less =
        mishapRate || (heading.better == Better::Higher && lost.match(heading.subject).hasMatch());
    heading.reversesUnit = less || saved.match(heading.subject).hasMatch();
    if (heading.reversesUnit)
        heading.better = less ? Better::Lower : Better::Higher;
    static const QRegularExpression secret("(^|_)(api_?key|secret|password|passwd|authorization|headers?|("
                                           "auth|access|hf|api|bearer)_token)(_|$)");
    heading.isPrivate = !heading.unit && heading.key.contains(secret);
    heading.compares = comparison.match(heading.subject).hasMatch();
    heading.prepares = preparation.match(heading.subject).hasMatch();
}

Heading interpret(const QString& header)
{
    static const QRegularExpression glued(R"((time|latency|duration|zeit)(?:\s*/\s*|(?=[mun]s$)))",
                                          QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression edges(R"(^[\s_,/:-]+|[\s_,/:-]+$)");
    QString text = header.normalized(QString::NormalizationForm_KC).replace(glued, "\\1 ");

    // As pandas heads its percentiles and the index of a table that it has read before.
    static const QRegularExpression percentile(R"(^(\d+) ?%$)");
    static const QRegularExpression oldIndex(R"(^Unnamed: 0(\.\d+)*$)",
                                             QRegularExpression::CaseInsensitiveOption);
    text.replace(percentile, "p\\1").replace(oldIndex, "Unnamed: 0");

    Heading heading;
    heading.key = lowerWordsOf(text).join('_');
    heading.unit = takeBracketedUnit(text);
    const QString stroked = heading.unit ? text : withStroke(text);
    const bool isDoubtful = stroked.isEmpty() && !text.isEmpty();
    if (!heading.unit && !isDoubtful) {
        text = stroked;
        heading.unit = takeUnitWords(text);
    }
    heading.label = text.remove(edges).simplified();

    QStringList words = lowerWordsOf(heading.label);
    const ColumnRole labelRole = roleOfLabel(words.join(QString()));
    const ColumnRole statistic = takeStatistic(words);
    heading.subject = words.join('_');
    // A doubtful unit is asked for, like that of a time that has none.
    if (const auto quantity = isDoubtful ? Quantity{"s"} : quantityOf(words)) {
        heading.namesQuantity = true;
        heading.expectedBase = quantity->base;
        heading.better = quantity->better;
    }
    readQualifiers(heading);
    // "Kernel (ms)" is a time, although "Kernel" is a name.
    const bool timed = heading.unit && (heading.unit->base == u"s" || heading.unit->isRate());
    const bool moment = labelRole == Date || heading.subject.startsWith(u"start") ||
                        heading.subject == u"end" || heading.subject == u"end_time";
    heading.role =
        labelRole != Automatic && (!timed || moment) ? labelRole : roleOfValues(heading, words, statistic);
    return heading;
}

} // namespace

ColumnRole roleOfStatistic(const QString& word)
{
    static const auto roles = glossary<ColumnRole>({{Mean, "mean avg average mittelwert"},
                                                    {Median, "median p50"},
                                                    {Stddev, "std stddev stdev sd deviation"},
                                                    {Min, "min minimum"},
                                                    {Max, "max maximum"}});
    return roles.value(word, Automatic);
}

std::optional<tables::Unit> takeBracketedUnit(QString& text)
{
    static const QRegularExpression brackets(R"([(\[]\s*(?:in )?([^()\[\]]+)[)\]])");
    for (const QRegularExpressionMatch& match : brackets.globalMatch(text)) {
        // "Latency (min)" is more often a minimum than minutes.
        const QString inside = match.captured(1).trimmed();
        if (auto unit = parseUnit(inside); unit && roleOfStatistic(inside.toLower()) == Automatic) {
            text.remove(match.capturedStart(), match.capturedLength());
            return unit;
        }
    }
    return std::nullopt;
}

bool namesFailure(const Heading& heading)
{
    static const QRegularExpression failure(
        "^((err|error|exception|failure)(_(msg|message|text|type|reason))?|failed|timed_out|oom|crashed)$");
    return heading.key.contains(failure);
}

bool namesLibrary(const QString& label)
{
    static const QRegularExpression library(
        "^(triton|(py)?torch|cublas(lt)?|cudnn|cutlass|cuda|(roc|hip)blas(lt)?|onnx(runtime)?|ort|openvino|"
        "tensorrt|"
        "trt|tensorflow|jax|mlx|tvm|numpy|cupy|numba|vllm|sglang|flash|xformers|apex|naive|eager)(?![a-z])",
        QRegularExpression::CaseInsensitiveOption);
    return label.contains(library);
}

Heading parseHeading(const QString& header)
{
    // A folder's files share their few headers.
    constexpr qsizetype mostKept = 1000;
    thread_local QHash<QString, Heading> known;
    const QString key = header.left(longestHeader);
    if (const auto found = known.constFind(key); found != known.cend())
        return *found;
    if (known.size() == mostKept)
        known.clear();
    return *known.insert(key, interpret(key));
}

} // namespace benchlens::tables
