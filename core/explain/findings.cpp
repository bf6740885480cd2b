#include "core/explain/findings.h"

#include "core/explain/contrast.h"
#include "core/explain/rulesearch.h"
#include "core/judge/narrowing.h"

#include <cmath>
#include <numeric>

namespace benchlens {
namespace {

constexpr std::size_t mostFindings = 4;
/// Three kinds of pattern are looked for, in rules of three lengths.
constexpr double shareOfAlpha = 0.2;
/// A smaller part of a finding's effect is not the same thing happening.
constexpr double leastShare = 0.25;

using Cases = std::vector<int>;

Cases without(const Cases& all, const Cases& some)
{
    Cases rest;
    std::ranges::set_difference(all, some, std::back_inserter(rest));
    return rest;
}

/// A parameter that some suites have, always with one value. A rule on it would blame the wrong thing.
bool marksOnlySuites(const Dimension& dimension, const Dimension& suites)
{
    std::vector<int> valueOfSuite(suites.values.size(), -1);
    for (std::size_t line = 0; dimension.values.size() == 2 && line < suites.valueOf.size(); ++line) {
        const int earlier = std::exchange(valueOfSuite[suites.valueOf[line]], dimension.valueOf[line]);
        if (earlier >= 0 && earlier != dimension.valueOf[line])
            return false;
    }
    return dimension.values.size() == 2;
}

std::vector<Dimension> dimensionsOf(const Analysis& analysis, const std::vector<const Row*>& rows)
{
    std::vector<const Case*> cases(rows.size());
    std::ranges::transform(rows, cases.begin(), &Row::item);
    const bool areAll = std::ranges::equal(cases, analysis.lines, {}, {}, &Line::item);
    std::vector<Dimension> dimensions = areAll ? analysis.dimensions() : indexCases(cases);
    const Dimension suites = dimensions.front();
    const auto isIncidental = [&](const Dimension& dimension) { return marksOnlySuites(dimension, suites); };
    dimensions.erase(std::remove_if(dimensions.begin() + 2, dimensions.end(), isIncidental),
                     dimensions.end());
    std::ranges::move(indexWords(dimensions), std::back_inserter(dimensions));
    return dimensions;
}

/// Takes the strongest rule, sets its cases aside, and searches again.
class Finder {
public:
    /// The rows all have a speedup.
    Finder(const Analysis& analysis, std::vector<const Row*> rows, double independent,
           const Settings& settings)
        : m_rows(std::move(rows)), m_space(dimensionsOf(analysis, m_rows)), m_independent(independent),
          m_settings(settings), m_threshold(std::max(0.005, std::log1p(settings.threshold / 100))),
          m_all(m_rows.size())
    {
        std::iota(m_all.begin(), m_all.end(), 0);
        m_pool = m_all;
        for (const Row* row : m_rows) {
            m_logs.push_back(std::log(row->speedup));
            const bool moved = std::abs(m_logs.back()) >= std::max(m_threshold, std::log1p(row->threshold));
            m_signs.push_back(moved ? std::copysign(1, m_logs.back()) : 0);
            m_verdicts.push_back(
                row->verdict < Verdict::Inconclusive && settings.test != Test::None ? m_signs.back() : 0);
        }
    }

    Explanation run(const Progress& progress)
    {
        for (std::size_t turn = 0;
             turn < mostFindings && m_pool.size() >= 2 * std::size_t(RuleSpace::fewestCases) &&
             !progress.cancelled();
             ++turn) {
            const auto large = firstThat(&Finder::isLarge, clippedLogs());
            const auto steady = firstThat(&Finder::isSteady, m_signs);
            if (large && (!steady || large->merit >= steady->merit))
                takeBroadened(large->rule);
            else if (steady)
                take(steady->rule);
            else if (const auto confirmed = firstThat(&Finder::isConfirmed, m_verdicts))
                take(confirmed->rule);
            else
                break;
        }
        takeOppositeRest();
        m_setAside.insert(m_setAside.end(), m_pool.begin(), m_pool.end());
        return {m_findings, tallyAt(m_setAside)};
    }

private:
    struct Split {
        Cases inside;
        Cases outside;
    };

    Split splitBy(const Rule& rule) const
    {
        Cases inside = m_space.casesOf(rule, m_pool);
        Cases outside = without(m_pool, inside);
        return {std::move(inside), std::move(outside)};
    }

    std::vector<const Row*> rowsAt(const Cases& cases) const
    {
        std::vector<const Row*> rows(cases.size());
        std::ranges::transform(cases, rows.begin(), [this](int line) { return m_rows[line]; });
        return rows;
    }

    Tally tallyAt(const Cases& cases) const { return tallyOf(rowsAt(cases)); }

    /// Fewer wild cases than make a group must not steer the search.
    std::vector<double> clippedLogs() const
    {
        std::vector<double> pooled(m_pool.size());
        std::ranges::transform(m_pool, pooled.begin(), [this](int line) { return m_logs[line]; });
        const auto kept = pooled.begin() + RuleSpace::fewestCases - 1;
        std::ranges::nth_element(pooled, kept);
        const double least = *kept;
        std::ranges::nth_element(pooled, kept, std::greater());
        std::vector<double> clipped = m_logs;
        for (double& log : clipped)
            log = std::clamp(log, least, *kept);
        return clipped;
    }

    std::optional<RankedRule> firstThat(bool (Finder::*holds)(const Split&, double) const,
                                        const std::vector<double>& scores) const
    {
        for (const RankedRule& ranked : searchRules(m_space, m_pool, scores)) {
            const double alpha = shareOfAlpha * m_settings.alpha * std::exp(-m_space.costOf(ranked.rule));
            if (ranked.merit > 0 && (this->*holds)(splitBy(ranked.rule), alpha))
                return ranked;
        }
        return std::nullopt;
    }

    /// Its cases changed by another factor than the rest.
    bool isLarge(const Split& split, double alpha) const
    {
        constexpr double leastErrors = 3;
        constexpr double groupsWithOwnLuck = 50;
        const auto& [inside, outside] = split;
        const double difference = meanAt(m_logs, inside) - meanAt(m_logs, outside);
        return std::abs(difference) >= m_threshold && differenceP(m_logs, inside, outside) < alpha &&
               std::abs(difference) > leastErrors * measuredError(m_rows, inside, outside) &&
               !(rerunsP(m_rows, inside, outside, difference) > m_settings.alpha / groupsWithOwnLuck);
    }

    /// Nearly all its cases moved one way, if only a little, where the rest scatter.
    bool isSteady(const Split& split, double alpha) const
    {
        const double mean = meanAt(m_logs, split.inside);
        return std::abs(mean) >= m_threshold && mean * meanAt(m_signs, split.inside) > 0 &&
               consistencyP(m_signs, split.inside, split.outside) < alpha &&
               (isFromOneRun(split.inside) || meanOf(rowsAt(split.inside), m_independent, m_settings).isSure);
    }

    /// Every one of its cases has the same verdict, which few others have. Other effects do not mask that.
    bool isConfirmed(const Split& split, double alpha) const
    {
        return unanimityP(m_verdicts, split.inside, split.outside) < alpha;
    }

    bool isFromOneRun(const Cases& cases) const
    {
        const auto lacksReruns = [this](int line) {
            const Row& row = *m_rows[line];
            const SeriesPtr& series = row.candidate.observations.front().series;
            return std::min(row.reference.runs, row.candidate.runs) < 2 && !(series && series->independent);
        };
        return std::ranges::count_if(cases, lacksReruns) * 2 > std::ssize(cases);
    }

    /// A condition stays only if the cases that it keeps out did not move too.
    void takeBroadened(const Rule& rule)
    {
        const Split narrow = splitBy(rule);
        for (std::size_t index = rule.size(); rule.size() > 1 && index-- > 0;) {
            Rule broad = rule;
            broad.erase(broad.begin() + static_cast<std::ptrdiff_t>(index));
            const auto [inside, outside] = splitBy(broad);
            const Cases added = without(inside, narrow.inside);
            if (std::cmp_less(std::min(added.size(), outside.size()), RuleSpace::fewestCases))
                continue;
            const double level = meanAt(m_logs, outside);
            if ((meanAt(m_logs, added) - level) / (meanAt(m_logs, narrow.inside) - level) > leastShare &&
                differenceP(m_logs, added, outside) < m_settings.alpha / 50) {
                if (!take(broad))
                    return;
                m_findings.back().peak = filtersOf({rule[index]});
                m_findings.back().peakSpeedup = tallyAt(m_space.casesOf(rule, m_all)).speedup;
                return;
            }
        }
        take(rule);
    }

    /// A range is open where the pool ends, but must not reach into what stronger findings took from it.
    Rule tightened(Rule rule, const Cases& inside) const
    {
        for (Condition& condition : rule) {
            const std::vector<int> values = m_space.dimensions()[condition.dimension].valuesIn(inside);
            for (const auto& [bound, value] :
                 {std::pair(&condition.low, values.front()), {&condition.high, values.back()}}) {
                const std::size_t count = m_space.casesOf(rule, m_all).size();
                const int open = std::exchange(*bound, value);
                *bound = m_space.casesOf(rule, m_all).size() < count ? value : open;
            }
        }
        return rule;
    }

    /// False if the cases that it shares with stronger findings tell another story. Its own then stay
    /// unexplained.
    bool take(const Rule& found)
    {
        auto [inside, outside] = splitBy(found);
        const Rule rule = m_pool.size() == m_all.size() ? found : tightened(found, inside);
        const Cases all = m_space.casesOf(rule, m_all);
        if (all.size() > 2 * inside.size() && !(meanAt(m_logs, all) / meanAt(m_logs, inside) > 0.5)) {
            m_setAside.insert(m_setAside.end(), inside.begin(), inside.end());
            m_pool = std::move(outside);
            return false;
        }
        m_findings.push_back({.where = filtersOf(rule),
                              .metric = m_rows[inside.front()]->metric,
                              .tally = tallyAt(all),
                              .shared = static_cast<int>(all.size() - inside.size()),
                              .others = std::exp(meanAt(m_logs, outside)),
                              .rest = tallyAt(without(m_all, all)),
                              .isFromOneRun = isFromOneRun(inside)});
        m_pool = std::move(outside);
        return true;
    }

    /// Where one kind gains and all the rest loses, the rest has nothing left to stand apart from.
    void takeOppositeRest()
    {
        const double rest = m_findings.empty() ? 0 : meanAt(m_logs, m_pool);
        if (std::abs(rest) < m_threshold ||
            !(-rest / std::log(m_findings.front().tally.speedup) > leastShare))
            return;
        std::vector<double> marks(m_all.size());
        for (const int line : m_pool)
            marks[line] = 1;
        for (const RankedRule& ranked : searchRules(m_space, m_all, marks)) {
            if (m_space.casesOf(ranked.rule, m_all) == m_pool) {
                take(ranked.rule);
                return;
            }
        }
    }

    Filters filtersOf(Rule rule) const
    {
        std::ranges::stable_partition(
            rule, [](const Condition& condition) { return condition.low == condition.high; });
        Filters filters;
        for (const auto& [index, low, high] : rule) {
            const Dimension& dimension = m_space.dimensions()[index];
            if (low == high)
                filters.push_back({dimension.field, {dimension.values[low]}});
            // A range that is open at both ends still keeps out the cases without the parameter.
            if (low < high && (low > 0 || high == m_space.rangeOf(index) - 1))
                filters.push_back({dimension.field, {dimension.values[low]}, Filter::Op::AtLeast});
            if (low < high && high < m_space.rangeOf(index) - 1)
                filters.push_back({dimension.field, {dimension.values[high]}, Filter::Op::AtMost});
        }
        return filters;
    }

    std::vector<const Row*> m_rows;
    RuleSpace m_space;
    double m_independent;
    const Settings& m_settings;
    double m_threshold;
    std::vector<double> m_logs;
    std::vector<double> m_signs;    ///< 0 for a change below the threshold.
    std::vector<double> m_verdicts; ///< Likewise, and for one that is not confirmed.
    Cases m_all;
    Cases m_pool; ///< Those that no finding holds yet.
    Cases m_setAside;
    std::vector<Finding> m_findings;
};

/// A metric without a direction is left out where others have one, as in the headline.
std::vector<const Row*> withSpeedups(std::vector<const Row*> rows)
{
    std::erase_if(rows, [](const Row* row) { return !(row->speedup > 0); });
    const auto hasDirection = [](const Row* row) { return row->metric.better() != Better::Unknown; };
    if (std::ranges::any_of(rows, hasDirection))
        std::erase_if(rows, std::not_fn(hasDirection));
    return rows;
}

Explanation explain(const Analysis& analysis, const Comparison& comparison, const Progress& progress)
{
    Explanation whole{.cause = causeOf(comparison)};
    for (const Section& section : comparison.sections) {
        std::vector<const Row*> rows = withSpeedups(comparison.rowsOf(section));
        const Explanation own =
            rows.empty()
                ? Explanation()
                : Finder(analysis, std::move(rows), section.independent, comparison.applied).run(progress);
        if (&section == &comparison.sections.front() || (whole.findings.empty() && !own.findings.empty())) {
            whole.unexplained = own.unexplained;
            whole.section = static_cast<std::size_t>(&section - comparison.sections.data());
        }
        whole.findings.insert(whole.findings.end(), own.findings.begin(), own.findings.end());
    }
    std::ranges::stable_partition(whole.findings, [](const Finding& finding) {
        return finding.metric.better() != Better::Unknown && finding.hasMoved() && finding.tally.speedup < 1;
    });
    return whole;
}

double speedupOfItsCases(const Comparison& comparison, const Finding& finding)
{
    std::vector<const Row*> rows;
    for (const Row& row : comparison.rows) {
        if (row.metric == finding.metric && passes(*row.item, finding.where))
            rows.push_back(&row);
    }
    return tallyOf(rows).speedup;
}

} // namespace

bool Finding::hasMoved() const
{
    const double own = std::log(tally.speedup);
    const double share = own / std::log(others);
    return !(share < 0.75 && share > -leastShare);
}

std::vector<Explanation> explain(const Analysis& analysis, const Progress& progress)
{
    std::vector<Explanation> all(analysis.comparisons.size());
    if (std::ranges::any_of(analysis.settings.where, isOnVerdicts))
        return all;
    for (std::size_t index = 0; index < all.size(); ++index) {
        all[index] = explain(analysis, analysis.comparisons[index], progress);
        for (Finding& finding :
             isSeriesOfVersions(analysis) ? std::span(all[index].findings) : std::span<Finding>()) {
            std::vector<Sighting> sightings(index + 1, {Verdict::Inconclusive, finding.tally.speedup});
            for (std::size_t earlier = 0; earlier < index; ++earlier)
                sightings[earlier].speedup = speedupOfItsCases(analysis.comparisons[earlier], finding);
            sightings.back().verdict = finding.hasMoved() ? Verdict::Changed : Verdict::Inconclusive;
            finding.firstSeenIn = firstSeenIn(analysis, sightings);
        }
    }
    return all;
}

} // namespace benchlens
