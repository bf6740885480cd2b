#include "core/model/content.h"

#include "core/model/key.h"

#include <QHash>
#include <QSet>

#include <xxhash.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <map>
#include <numeric>

namespace benchlens {

namespace {

/// A tie then has a chance of 1 in 64. Counting a copy twice does more harm than dropping a tie.
constexpr double distinctiveBits = 6;
/// For runs that have only their numbers in common, and not their names.
constexpr double certainBits = 20;

const Series* primaryOf(const Case& item)
{
    return item.series.empty() ? nullptr : &item.series.front();
}

quint64 digestOf(const Case& item)
{
    quint64 digest = 0;
    for (const Series& series : item.series) {
        digest = XXH3_64bits_withSeed(series.samples.data(), series.samples.size() * sizeof(double), digest);
        if (const auto& summary = series.summary) {
            std::array numbers{summary->mean, summary->stddev, summary->median, summary->min};
            std::ranges::replace_if(
                numbers, [](double number) { return std::isnan(number); }, 0);
            digest = XXH3_64bits_withSeed(numbers.data(), sizeof(numbers), digest);
        }
    }
    return digest;
}

quint64 nameDigestOf(const Case& item)
{
    quint64 digest = 0;
    for (const QString* text : {&item.plainSuite(), &item.family, &item.parameters.packed()})
        digest = XXH3_64bits_withSeed(text->constData(), text->size() * sizeof(QChar), digest);
    return digest;
}

double resolutionOf(const std::vector<double>& samples)
{
    constexpr std::size_t looked = 8;
    double step = std::numeric_limits<double>::infinity();
    for (std::size_t index = 0; index < std::min(looked, samples.size()); ++index)
        step = std::min(step, lastDigitOf(samples[index]));
    return step;
}

/// Reruns are taken to differ by about 1%, so only the digits after the second tell anything.
double bitsOf(double value)
{
    return std::isnormal(value) ? std::max(0.0, std::log2(std::abs(value) / 100 / lastDigitOf(value))) : 0;
}

double bitsOf(const Series& series)
{
    if (const auto& summary = series.summary) {
        const double ofDeviation =
            summary->stddev > 0 ? 1 + std::log2(summary->stddev / lastDigitOf(summary->stddev)) : 0;
        return std::max(bitsOf(summary->mean), bitsOf(summary->median)) + ofDeviation;
    }
    if (series.samples.size() < 2)
        return series.samples.empty() ? 0 : bitsOf(series.samples.front());
    const auto [least, most] = std::ranges::minmax(series.samples);
    return static_cast<double>(series.samples.size() - 1) *
           std::log2(1 + (most - least) / resolutionOf(series.samples));
}

/// A case's primary series as any format would summarise it.
struct Sketch {
    const Case* item = nullptr;
    Summary summary;
};

Summary summarised(const Series& series)
{
    if (series.samples.empty())
        return series.summary.orDefault();
    std::vector<double> sorted = series.samples;
    std::ranges::sort(sorted);
    const std::size_t n = sorted.size();
    return {.n = static_cast<qint64>(n),
            .mean = std::accumulate(sorted.begin(), sorted.end(), 0.0) / static_cast<double>(n),
            .median = (sorted[(n - 1) / 2] + sorted[n / 2]) / 2};
}

using Centre = double Summary::*;

Centre centreOf(const Run& run)
{
    const auto lacksMean = [](const Case& item) {
        return primaryOf(item) && primaryOf(item)->summary && std::isnan(primaryOf(item)->summary->mean);
    };
    return std::ranges::any_of(run.cases, lacksMean) ? &Summary::median : &Summary::mean;
}

/// In order of level, which two formats share even where their names and their order differ.
std::vector<Sketch> sketchesOf(const Run& run, Centre centre)
{
    std::vector<Sketch> sketches;
    for (const Case& item : run.cases) {
        if (const Series* series = primaryOf(item))
            sketches.push_back({&item, summarised(*series)});
    }
    std::erase_if(sketches,
                  [centre](const Sketch& sketch) { return !std::isfinite(sketch.summary.*centre); });
    std::ranges::stable_sort(sketches, {}, [centre](const Sketch& sketch) { return sketch.summary.*centre; });
    return sketches;
}

/// Whether `rough` is `fine` rounded or summarised. Where the names vouch for it, it may have been rounded
/// twice, or to 0.
bool restates(const Sketch& rough, const Sketch& fine, Centre centre, bool sameNames = false)
{
    const Series& ours = *primaryOf(*rough.item);
    const Series& theirs = *primaryOf(*fine.item);
    const auto near = [sameNames](double a, double b) {
        const double steps = sameNames && std::abs(a - b) < 1e-2 * std::abs(a) ? 1.01 : 0.51;
        return a == b || (sameNames && a == 0) ||
               std::abs(a - b) <= steps * std::min(lastDigitOf(a), std::abs(a)) + 1e-9 * std::abs(a);
    };
    if (ours.metric.unit() != theirs.metric.unit())
        return false;
    if (ours.samples.size() > 1)
        return std::ranges::equal(ours.samples, theirs.samples, near);
    return near(rough.summary.*centre, fine.summary.*centre) &&
           (rough.summary.n <= 1 || fine.summary.n <= 1 || rough.summary.n == fine.summary.n);
}

bool hasTimeOfDay(const RunInfo& run)
{
    return run.date.time().msecsSinceStartOfDay() != 0;
}

bool datesAgree(const RunInfo& a, const RunInfo& b)
{
    return !a.date.isValid() || !b.date.isValid() || a.date == b.date;
}

bool areIdentical(const RunInfo& a, const Content& ours, const RunInfo& b, const Content& theirs)
{
    return ours.values == theirs.values && ours.names == theirs.names && ours.cases > 0 && datesAgree(a, b) &&
           (isDistinctive(ours) || (hasTimeOfDay(a) && hasTimeOfDay(b)));
}

bool differInForm(const RunInfo& a, const Content& ours, const RunInfo& b, const Content& theirs)
{
    return a.format != b.format || ours.sampled != theirs.sampled;
}

QString folderOf(const RunInfo& run)
{
    return run.sources.value(0).section('/', 0, -2);
}

/// A run with what has been worked out about it.
class Suspect {
public:
    explicit Suspect(const Run& run)
        : m_run(&run), m_content(knownContent(run)), m_origin(originOf(run.info)),
          m_folder(folderOf(run.info))
    {
    }

    const Run& run() const { return *m_run; }
    const RunInfo& info() const { return m_run->info; }
    const Content& content() const { return m_content; }
    const QString& folder() const { return m_folder; }

    /// A copy is never fuller than its original, and often has a longer name.
    auto fullness() const
    {
        return std::tuple(m_content.cases, m_content.sampled, m_content.bits, info().date.isValid(),
                          info().overwritten == 0, -info().sources.value(0).size());
    }

    bool repeats(const Suspect& fuller) const
    {
        // The runs of one file are told apart by that file.
        if (!info().sources.isEmpty() && info().sources == fuller.info().sources)
            return false;
        if (differInForm(info(), m_content, fuller.info(), fuller.m_content))
            return (m_origin == fuller.m_origin || m_folder == fuller.m_folder) &&
                   (restatesAll(fuller) || isLogOf(fuller));
        return m_origin == fuller.m_origin && info().settings == fuller.info().settings &&
               (areIdentical(info(), m_content, fuller.info(), fuller.m_content) || isCutFrom(fuller));
    }

    bool restatesAll(const Suspect& fuller) const
    {
        if (m_content.cases != fuller.m_content.cases ||
            m_content.bits < (m_origin == fuller.m_origin ? distinctiveBits : certainBits / 2))
            return false;
        const Centre centre = centreOf(*m_run);
        return !sketches(centre).empty() && std::ranges::equal(sketches(centre), fuller.sketches(centre),
                                                               [centre](const Sketch& a, const Sketch& b) {
                                                                   return restates(a, b, centre);
                                                               });
    }

private:
    /// A console's few digits can put close cases in another order of level, so this goes by their names.
    bool isLogOf(const Suspect& fuller) const
    {
        const bool atOnce = hasTimeOfDay(info()) && hasTimeOfDay(fuller.info()) &&
                            std::abs(info().date.secsTo(fuller.info().date)) <= 1;
        if (m_content.names != fuller.m_content.names || m_folder != fuller.m_folder ||
            (m_content.bits < certainBits / 2 && !atOnce))
            return false;
        const Centre centre = centreOf(*m_run);
        const auto byName = [centre](const Suspect& suspect) {
            std::vector<Sketch> all = suspect.sketches(centre);
            std::ranges::stable_sort(all, {},
                                     [](const Sketch& sketch) { return nameDigestOf(*sketch.item); });
            return all;
        };
        return !sketches(centre).empty() &&
               std::ranges::equal(byName(*this), byName(fuller), [centre](const Sketch& a, const Sketch& b) {
                   return restates(a, b, centre, true);
               });
    }

    /// The last case of a file that was cut off may lack samples.
    bool isCutFrom(const Suspect& fuller) const
    {
        if (m_content.cases >= fuller.m_content.cases || m_content.bits < certainBits ||
            m_run->cases.size() < 2 || !datesAgree(info(), fuller.info()))
            return false;
        QSet<quint64> digests;
        for (const Case& item : fuller.m_run->cases)
            digests << digestOf(item) + nameDigestOf(item);
        return std::all_of(m_run->cases.begin(), m_run->cases.end() - 1, [&](const Case& item) {
            return digests.contains(digestOf(item) + nameDigestOf(item));
        });
    }

    const std::vector<Sketch>& sketches(Centre centre) const
    {
        std::vector<Sketch>& known = m_sketches[centre == &Summary::mean ? 0 : 1];
        if (known.empty())
            known = sketchesOf(*m_run, centre);
        return known;
    }

    const Run* m_run;
    Content m_content;
    QStringList m_origin;
    QString m_folder;
    mutable std::array<std::vector<Sketch>, 2> m_sketches;
};

/// The samples of several reruns as one run, which a summary of them all would restate.
Run pooled(const std::vector<const Run*>& reruns)
{
    Run all{.info = reruns.front()->info};
    all.info.content = {};
    QHash<Key, std::size_t> places;
    for (const Run* run : reruns) {
        for (const Case& item : run->cases) {
            if (!primaryOf(item))
                continue;
            const std::size_t place = *places.insert(Key(item), places.value(Key(item), all.cases.size()));
            if (place == all.cases.size())
                all.cases.push_back({.series = {{primaryOf(item)->metric}}});
            std::ranges::copy(primaryOf(item)->samples,
                              std::back_inserter(all.cases[place].series.front().samples));
        }
    }
    return all;
}

/// Works through the runs of one version, the fullest first.
class RepeatFinder {
public:
    RepeatFinder(std::span<const Run* const> runs, const std::vector<std::size_t>& indexes)
        : m_runs(runs), m_order(indexes)
    {
        for (const std::size_t index : indexes)
            m_suspects.try_emplace(index, *runs[index]);
        std::ranges::stable_sort(m_order, std::greater(),
                                 [this](std::size_t index) { return m_suspects.at(index).fullness(); });
    }

    void findInto(std::vector<Repeat>& repeats)
    {
        for (const std::size_t index : m_order) {
            const Suspect& suspect = m_suspects.at(index);
            if (const auto original = originalOf(suspect)) {
                repeats.push_back({index, *original});
                continue;
            }
            m_byOpening[suspect.content().opening].push_back(index);
            m_byForm[formOf(suspect)].push_back(index);
        }
    }

private:
    using Form = std::pair<QString, bool>;

    static Form formOf(const Suspect& suspect) { return {suspect.info().format, suspect.content().sampled}; }

    std::optional<std::size_t> originalOf(const Suspect& suspect)
    {
        std::vector<std::size_t> fuller = m_byOpening[suspect.content().opening];
        for (const auto& [form, indexes] : m_byForm) {
            if (form != formOf(suspect))
                fuller.insert(fuller.end(), indexes.begin(), indexes.end());
        }
        const auto found = std::ranges::find_if(
            fuller, [&](std::size_t index) { return suspect.repeats(m_suspects.at(index)); });
        return found == fuller.end() ? summarisedReruns(suspect) : *found;
    }

    /// The first of the reruns beside a summary, if it is the summary of them all.
    std::optional<std::size_t> summarisedReruns(const Suspect& suspect)
    {
        if (std::ranges::none_of(suspect.run().cases, [](const Case& item) {
                return primaryOf(item) && primaryOf(item)->summary;
            }))
            return std::nullopt;
        const auto [known, isNew] =
            m_pools.try_emplace(QStringList(suspect.folder()) + originOf(suspect.info()));
        if (isNew) {
            std::vector<const Run*> reruns;
            for (const std::size_t index : m_order) {
                const Suspect& other = m_suspects.at(index);
                const bool hasSamples = std::ranges::any_of(m_runs[index]->cases, [](const Case& item) {
                    return primaryOf(item) && !primaryOf(item)->samples.empty();
                });
                if (hasSamples && QStringList(other.folder()) + originOf(other.info()) == known->first) {
                    known->second.first = reruns.empty() ? index : known->second.first;
                    reruns.push_back(m_runs[index]);
                }
            }
            if (reruns.size() > 1)
                known->second.run = pooled(reruns);
        }
        const Pool& pool = known->second;
        return pool.run && suspect.restatesAll(Suspect(*pool.run)) ? std::optional(pool.first) : std::nullopt;
    }

    struct Pool {
        std::size_t first = 0;
        std::optional<Run> run;
    };

    std::span<const Run* const> m_runs;
    std::vector<std::size_t> m_order;
    std::map<std::size_t, Suspect> m_suspects;
    QHash<quint64, std::vector<std::size_t>> m_byOpening;
    std::map<Form, std::vector<std::size_t>> m_byForm;
    std::map<QStringList, Pool> m_pools;
};

} // namespace

Content contentOf(const Run& run)
{
    constexpr double enoughBits = 200;
    Content content;
    for (const Case& item : run.cases) {
        const Series* series = primaryOf(item);
        if (!series)
            continue;
        const quint64 digest = digestOf(item);
        content.opening = content.cases++ == 0 ? digest : content.opening;
        content.values += digest;
        content.names += nameDigestOf(item);
        content.sampled = content.sampled || series->samples.size() > 1;
        if (content.bits < enoughBits)
            content.bits = std::fmin(enoughBits, content.bits + bitsOf(*series));
    }
    return content;
}

Content knownContent(const Run& run)
{
    return run.info.content.cases > 0 ? run.info.content : contentOf(run);
}

bool isDistinctive(const Content& content)
{
    return content.bits >= distinctiveBits;
}

bool holdSameMeasurements(const Run& a, const Run& b)
{
    return areIdentical(a.info, knownContent(a), b.info, knownContent(b));
}

bool repeatsSamples(const Series& a, const Series& b)
{
    return a.samples.size() > 1 && a.samples == b.samples && bitsOf(a) >= certainBits;
}

bool mayRepeat(const RunInfo& a, const RunInfo& b)
{
    return a.version.compare(b.version, Qt::CaseInsensitive) == 0 &&
           (a.content.opening == b.content.opening ||
            (a.content.cases == b.content.cases && differInForm(a, a.content, b, b.content)));
}

std::vector<Repeat> findRepeats(std::span<const Run* const> runs)
{
    std::map<QString, std::vector<std::size_t>> byVersion;
    for (std::size_t index = 0; index < runs.size(); ++index)
        byVersion[runs[index]->info.version.toLower()].push_back(index);
    std::vector<Repeat> repeats;
    for (const auto& [version, indexes] : byVersion) {
        if (indexes.size() > 1)
            RepeatFinder(runs, indexes).findInto(repeats);
    }
    return repeats;
}

void absorb(Run& original, const Run& copy)
{
    original.info.copies << copy.info.sources << copy.info.copies;
    original.info.copies.removeDuplicates();
    original.info.specs.add(copy.info.specs);
    const Centre centre = centreOf(copy);
    const std::vector<Sketch> ours = sketchesOf(original, centre);
    const std::vector<Sketch> theirs = sketchesOf(copy, centre);
    if (!std::ranges::equal(theirs, ours,
                            [centre](const Sketch& a, const Sketch& b) { return restates(a, b, centre); }))
        return;
    for (std::size_t index = 0; index < ours.size(); ++index) {
        Case& item = original.cases[ours[index].item - original.cases.data()];
        for (const Series& series : std::span(theirs[index].item->series).subspan(1)) {
            if (!item.find(series.metric))
                item.series.push_back(series);
        }
    }
}

} // namespace benchlens
