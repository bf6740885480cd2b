#include "core/report/plots/slicer.h"

#include "core/report/comparisontables.h"

#include <algorithm>
#include <cmath>

namespace benchlens {

namespace {

constexpr std::size_t leastSweep = 3;
/// As many as the palette has colours.
constexpr std::size_t mostSeries = 8;
/// Up to this many cases of several suites read better by name than as a cloud.
constexpr std::size_t mostNamedCases = 48;

std::vector<int> linesWith(const std::vector<int>& lines, const Dimension& dimension,
                           const std::vector<int>& values)
{
    std::vector<int> kept;
    std::ranges::copy_if(lines, std::back_inserter(kept), [&](int line) {
        return std::ranges::binary_search(values, dimension.valueOf[line]);
    });
    return kept;
}

QStringList textsOf(const Dimension& dimension, const std::vector<int>& values)
{
    QStringList texts;
    for (const int value : values)
        texts << dimension.values[value];
    return texts;
}

} // namespace

Slicer::Slicer(const FigureRequest& request, Figure& figure, Default byDefault,
               const std::function<bool(const Line&)>& wanted)
    : m_request(request), m_dimensions(request.source.dimensions()), m_figure(figure),
      m_narrow(byDefault == Default::OneSweep && !request.everything)
{
    const std::vector<Line>& lines = request.analysis().lines;
    for (int line = 0; line < std::ssize(lines); ++line) {
        if (wanted(lines[line]))
            m_lines.push_back(line);
    }
}

void Slicer::sliceMetric()
{
    const Dimension& metric = m_dimensions[PlotSource::metric];
    if (m_request.everything)
        slice(metric, {});
    else
        slice(metric, {selectedValueOr(metric, fullestValue(metric).first)}, false);
}

void Slicer::sliceGroups()
{
    for (const Dimension* group : {&m_dimensions[PlotSource::suite], &m_dimensions[PlotSource::family]}) {
        if (group == chosen("x") || group == chosen("series"))
            continue;
        if (!m_narrow || m_request.choices.value("x") == QStringList("case")) {
            slice(*group, {});
            continue;
        }
        const auto isSweepAt = [&](int value) {
            return sweepIn(linesWith(m_lines, *group, {value}), leastSweep) != nullptr;
        };
        const std::optional<int> changed = changedValue(*group, isSweepAt);
        const int first = changed ? *changed : fullestValue(*group).first;
        // Without a comparison, a few suites of the same categories become the series instead.
        const bool isTable = gridIn(m_lines) && !fitsAsSeries(*group);
        const bool isSweep = isTable || changed.has_value() || isSweepAt(first);
        slice(*group, isSweep ? std::vector{selectedValueOr(*group, first)} : std::vector<int>());
    }
}

void Slicer::pickX(bool mustBeNumeric)
{
    const auto suits = [&](const Dimension& dimension) {
        return !mustBeNumeric || dimension.isNumericIn(m_lines);
    };
    m_x = chosen("x");
    if (!m_x || !varies(*m_x) || !suits(*m_x)) {
        const bool byCase = !mustBeNumeric && m_request.choices.value("x") == QStringList("case");
        m_x = byCase ? nullptr : automaticX(mustBeNumeric);
    }
    offerDimensions("x", mustBeNumeric ? "" : "case", m_x, suits);
}

void Slicer::pickSeries()
{
    const auto suits = [this](const Dimension& dimension) {
        return m_x && &dimension != m_x && &dimension != &m_dimensions[PlotSource::work];
    };
    m_series = chosen("series");
    if (m_series && (!suits(*m_series) || !varies(*m_series)))
        m_series = nullptr;
    if (!m_series && m_narrow && m_request.choices.value("series") != QStringList("none")) {
        const auto isTelling = [&](const Dimension& dimension) {
            return suits(dimension) && !isPinned(dimension) && !follows(dimension, *m_x) &&
                   fitsAsSeries(dimension);
        };
        if (const auto found = std::ranges::find_if(parameters(), isTelling); found != parameters().end())
            m_series = &*found;
        else if (isTelling(m_dimensions[PlotSource::suite]))
            m_series = &m_dimensions[PlotSource::suite];
    }
    offerDimensions("series", "none", m_series, suits);
    if (!m_series)
        return;
    std::vector<int> first = m_series->valuesIn(m_lines);
    first.resize(first.size() > mostSeries && !m_request.everything ? mostSeries : 0);
    if (!first.empty())
        first.back() = std::max(first.back(), selectedValueOr(*m_series, first.back()));
    slice(*m_series, first);
    m_figure.controls.back().form = Control::Form::Checks;
}

void Slicer::sliceParameters()
{
    std::vector<const Dimension*> left;
    for (const Dimension& dimension : parameters()) {
        if (&dimension != m_x && &dimension != m_series)
            left.push_back(&dimension);
    }
    // Kinds go before sizes: which sizes there are depends on the type and the transposes.
    std::ranges::stable_partition(left, [this](auto* each) { return !each->isNumericIn(m_lines); });
    const bool xIsNumeric = m_x && m_x->isNumericIn(m_lines);
    for (const Dimension* dimension : left) {
        // Such as the leading dimension of a square matrix.
        const bool implied =
            (m_x && (!xIsNumeric || dimension->isNumericIn(m_lines)) && follows(*dimension, *m_x)) ||
            (m_series && m_series->isDerived && follows(*dimension, *m_series));
        if (implied && !m_request.choices.contains(sliceKey(dimension->key)))
            continue;
        slice(*dimension, m_narrow && m_x && !implied ? tellingValue(*dimension) : std::vector<int>());
    }
    for (const Dimension& dimension : m_dimensions) {
        const bool isSpread = !m_x || dimension.isDerived || &dimension == &m_dimensions[PlotSource::work] ||
                              follows(dimension, *m_x) || (m_series && follows(dimension, *m_series));
        if (!isSpread)
            m_unsliced.push_back(&dimension);
    }
}

void Slicer::putChangesFirst()
{
    std::ranges::stable_sort(m_lines, {}, [this](int line) {
        return std::min(importance(m_request.analysis().lines[line]).first, Verdict::Inconclusive);
    });
}

std::span<const Dimension> Slicer::parameters() const
{
    return {m_dimensions.begin() + PlotSource::firstParameter,
            std::ranges::find_if(m_dimensions, &Dimension::isDerived)};
}

const Dimension* Slicer::chosen(const QString& key) const
{
    return m_request.source.dimension(m_request.choices.value(key).value(0));
}

bool Slicer::varies(const Dimension& dimension) const
{
    return std::ranges::any_of(
        m_lines, [&](int line) { return dimension.valueOf[line] != dimension.valueOf[m_lines.front()]; });
}

bool Slicer::isPinned(const Dimension& dimension) const
{
    return m_request.choices.value(sliceKey(dimension.key)).size() == 1;
}

bool Slicer::follows(const Dimension& dimension, const Dimension& leader) const
{
    std::vector<int> valueAt(leader.values.size(), -1);
    return std::ranges::all_of(m_lines, [&](int line) {
        const int before = std::exchange(valueAt[leader.valueOf[line]], dimension.valueOf[line]);
        return before < 0 || before == dimension.valueOf[line];
    });
}

bool Slicer::isScattered(const Dimension& sweep) const
{
    const std::size_t places = sweep.valuesIn(m_lines).size();
    return std::ranges::any_of(parameters(), [&](const Dimension& other) {
        return other.valuesIn(m_lines).size() * 2 > places && other.isNumericIn(m_lines) &&
               !follows(other, sweep) &&
               static_cast<std::size_t>(fullestValue(other, &sweep).second) * 4 < places;
    });
}

const Dimension* Slicer::sweepIn(const std::vector<int>& lines, std::size_t leastValues) const
{
    for (const Dimension& dimension : parameters()) {
        if (&dimension != chosen("series") && !isPinned(dimension) && dimension.isNumericIn(lines) &&
            dimension.valuesIn(lines).size() >= leastValues)
            return &dimension;
    }
    return nullptr;
}

const Dimension* Slicer::longestList(const std::vector<int>& lines) const
{
    const Dimension* longest = nullptr;
    std::size_t most = 1;
    for (const Dimension& dimension : parameters()) {
        const std::vector<int> values = dimension.valuesIn(lines);
        const bool coversAll =
            std::ranges::none_of(values, [&](int value) { return dimension.values[value].isEmpty(); });
        if (&dimension != chosen("series") && !isPinned(dimension) && coversAll && values.size() > most) {
            longest = &dimension;
            most = values.size();
        }
    }
    return longest;
}

const Dimension* Slicer::gridIn(const std::vector<int>& lines) const
{
    const Dimension* list = m_narrow ? longestList(lines) : nullptr;
    const std::size_t count = list ? list->valuesIn(lines).size() : 0;
    return count >= leastSweep && lines.size() >= 2 * count && !list->isNumericIn(lines) &&
                   !follows(*list, m_dimensions[PlotSource::suite])
               ? list
               : nullptr;
}

bool Slicer::fitsAsSeries(const Dimension& dimension) const
{
    return m_request.analysis().comparisons.empty() && dimension.valuesIn(m_lines).size() <= mostSeries;
}

const Dimension* Slicer::automaticX(bool mustBeNumeric) const
{
    const Dimension* sweep = sweepIn(m_lines, leastSweep);
    if (sweep && isScattered(*sweep) && m_dimensions[PlotSource::work].isNumericIn(m_lines))
        sweep = &m_dimensions[PlotSource::work];
    if (mustBeNumeric)
        return sweep;
    const auto isMixed = [this](std::size_t index) {
        return &m_dimensions[index] != chosen("series") && varies(m_dimensions[index]);
    };
    if (isMixed(PlotSource::suite) || isMixed(PlotSource::family)) {
        if (m_narrow && !sweep && fitsAsSeries(m_dimensions[PlotSource::suite]))
            return gridIn(m_lines);
        return m_lines.size() > mostNamedCases ? sweep : nullptr;
    }
    if (sweep || (!m_narrow && !chosen("series")))
        return sweep;
    return longestList(m_lines);
}

std::pair<int, int> Slicer::fullestValue(const Dimension& dimension, const Dimension* x) const
{
    std::vector<int> counts(dimension.values.size());
    if (x) {
        std::vector<std::pair<int, int>> places;
        places.reserve(m_lines.size());
        for (const int line : m_lines)
            places.emplace_back(dimension.valueOf[line], x->valueOf[line]);
        std::ranges::sort(places);
        for (const auto& place : std::ranges::subrange(places.begin(), std::ranges::unique(places).begin()))
            ++counts[place.first];
    } else {
        for (const int line : m_lines)
            ++counts[dimension.valueOf[line]];
    }
    const auto fullest = std::ranges::max_element(counts);
    return {static_cast<int>(fullest - counts.begin()), *fullest};
}

std::vector<int> Slicer::tellingValue(const Dimension& dimension) const
{
    const auto [fullest, places] = fullestValue(dimension, m_x);
    std::size_t needed = m_x->valuesIn(m_lines).size();
    if (m_x->isNumericIn(m_lines))
        needed = std::max(std::min(needed, leastSweep), dimension.isNumericIn(m_lines) ? needed / 4 : 0);
    if (static_cast<std::size_t>(places) < needed)
        return {};
    const auto leavesEnough = [&](int value) {
        return m_x->valuesIn(linesWith(m_lines, dimension, {value})).size() >= needed;
    };
    return {selectedValueOr(dimension, changedValue(dimension, leavesEnough).value_or(fullest))};
}

std::optional<int> Slicer::changedValue(const Dimension& dimension,
                                        const std::function<bool(int)>& suits) const
{
    const auto importanceAt = [this](int line) { return importance(m_request.analysis().lines[line]); };
    const auto most = std::ranges::min_element(m_lines, {}, importanceAt);
    if (most == m_lines.end() || importanceAt(*most).first >= Verdict::Inconclusive ||
        !suits(dimension.valueOf[*most]))
        return std::nullopt;
    return dimension.valueOf[*most];
}

int Slicer::selectedValueOr(const Dimension& dimension, int fallback) const
{
    return std::ranges::binary_search(m_lines, m_request.line) ? dimension.valueOf[m_request.line] : fallback;
}

void Slicer::offerDimensions(const QString& key, const QString& none, const Dimension* current,
                             const std::function<bool(const Dimension&)>& suits)
{
    Control control{.key = key, .title = key, .current = {current ? current->key : none}};
    if (!none.isEmpty())
        control.values << none;
    for (const Dimension& dimension : std::span(m_dimensions).subspan(PlotSource::suite)) {
        // A group that is already sliced to one value can be spread out again.
        const auto sliced = std::ranges::find(m_figure.controls, sliceKey(dimension.key), &Control::key);
        const bool isOpen = sliced != m_figure.controls.end() && sliced->values.size() > 1;
        if ((isOpen || varies(dimension)) && suits(dimension))
            control.values << dimension.key;
    }
    m_figure.controls.push_back(std::move(control));
}

void Slicer::slice(const Dimension& dimension, std::vector<int> fallback, bool offersAll)
{
    const std::vector<int> present = dimension.valuesIn(m_lines);
    const auto choice = m_request.choices.find(sliceKey(dimension.key));
    std::vector<int> kept;
    if (choice != m_request.choices.end()) {
        std::ranges::copy_if(present, std::back_inserter(kept),
                             [&](int value) { return choice->contains(dimension.values[value]); });
    }
    const bool choseAll = choice != m_request.choices.end() && choice->isEmpty();
    if (!offersAll && kept.size() > 1)
        kept.erase(kept.begin() + 1, kept.end());
    if (kept.empty() && !(choseAll && offersAll))
        kept = std::move(fallback);

    // A suite that turns out to be the series is offered once, as that.
    std::erase_if(m_figure.controls,
                  [&](const Control& other) { return other.key == sliceKey(dimension.key); });
    const bool numeric = present.size() > 2 && dimension.isNumericIn(m_lines);
    const Control& control =
        m_figure.controls.emplace_back(Control{sliceKey(dimension.key),
                                               dimension.key,
                                               numeric ? Control::Form::Slider : Control::Form::List,
                                               textsOf(dimension, present),
                                               {},
                                               textsOf(dimension, kept),
                                               offersAll,
                                               !m_narrow && &dimension != m_series && offersAll});
    if (kept.empty() || kept.size() == present.size())
        return;
    m_lines = linesWith(m_lines, dimension, kept);
    QString& text = m_figure.plot.slice;
    text += (text.isEmpty() ? "" : ", ") + dimension.key + " = " + control.current.join(" | ");
}

} // namespace benchlens
