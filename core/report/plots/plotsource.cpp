#include "core/report/plots/plotsource.h"

#include <QHash>
#include <QStringTokenizer>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>

namespace benchlens {

namespace {

/// Each dimension costs a number for every line, so parameters beyond this many numbers are not indexed.
constexpr std::size_t mostIndexEntries = 32'000'000;

double sizeOf(QStringView text)
{
    double product = 1;
    for (const QStringView factor : qTokenize(text, u'x'))
        product *= parseNumber(factor).value_or(missing);
    return std::isfinite(product) && !text.startsWith(u"0x") ? product : missing;
}

class DimensionBuilder {
public:
    DimensionBuilder(const QString& key, std::size_t lineCount) : m_key(key), m_valueOf(lineCount, 0) {}

    /// The text must outlive the builder.
    void set(std::size_t line, QStringView text)
    {
        if (text != m_texts[m_last]) {
            m_last = m_ids.value(text, static_cast<int>(m_texts.size()));
            if (m_last == std::ssize(m_texts)) {
                m_ids.insert(text, m_last);
                m_texts.push_back(text);
            }
        }
        m_valueOf[line] = m_last;
    }

    Dimension finish()
    {
        std::vector<double> numbers(m_texts.size());
        std::ranges::transform(m_texts, numbers.begin(), sizeOf);
        std::vector<int> order(m_texts.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::sort(order, [&](int a, int b) {
            if (std::isnan(numbers[a]) != std::isnan(numbers[b]))
                return std::isnan(numbers[b]);
            if (numbers[a] < numbers[b] || numbers[b] < numbers[a])
                return numbers[a] < numbers[b];
            return naturalLess(m_texts[a], m_texts[b]);
        });

        Dimension dimension{m_key, {}, {}, std::move(m_valueOf)};
        std::vector<int> rank(order.size());
        for (const int id : order) {
            rank[id] = static_cast<int>(dimension.values.size());
            dimension.values << m_texts[id].toString();
            dimension.numbers.push_back(numbers[id]);
        }
        for (int& id : dimension.valueOf)
            id = rank[id];
        return dimension;
    }

private:
    QString m_key;
    std::vector<int> m_valueOf;
    std::vector<QStringView> m_texts = {QStringView()};
    QHash<QStringView, int> m_ids = {{QStringView(), 0}};
    int m_last = 0;
};

/// Metrics that share a name but not a unit cannot share an axis, so they get different names.
class MetricNames {
public:
    QStringView of(const Metric& metric)
    {
        const auto found = std::ranges::find(m_known, metric, &Entry::first);
        if (found != m_known.end())
            return found->second;
        const bool taken = std::ranges::find(m_known, metric.name(), &Entry::second) != m_known.end();
        return m_known
            .emplace_back(metric, taken ? metric.name() + " (" + metric.unit() + ')' : metric.name())
            .second;
    }

private:
    using Entry = std::pair<Metric, QString>;
    std::vector<Entry> m_known;
};

std::vector<Dimension> indexLines(const std::vector<Line>& lines)
{
    const QStringList ownKeys = {"metric", "suite", "family", "work"};
    std::vector<DimensionBuilder> builders;
    for (const QString& key : ownKeys)
        builders.emplace_back(key, lines.size());
    QHash<QStringView, std::size_t> builderOf;
    MetricNames metricNames;
    std::unordered_map<double, QString> workTexts;
    for (std::size_t line = 0; line < lines.size(); ++line) {
        const Case& item = *lines[line].item;
        builders[PlotSource::metric].set(line, metricNames.of(lines[line].metric));
        builders[PlotSource::suite].set(line, item.suite);
        builders[PlotSource::family].set(line, item.family);
        if (item.flops > 0) {
            const auto [text, isNew] = workTexts.try_emplace(item.flops);
            if (isNew)
                text->second = exactNumber(item.flops);
            builders[PlotSource::work].set(line, text->second);
        }
        for (const Parameter parameter : item.parameters) {
            const std::size_t index = builderOf.value(parameter.key, builders.size());
            if (index == builders.size()) {
                if (builders.size() * lines.size() > mostIndexEntries)
                    continue;
                const QString key = parameter.key.toString();
                builders.emplace_back(ownKeys.contains(key) ? key + " (parameter)" : key, lines.size());
                builderOf.insert(parameter.key, index);
            }
            builders[index].set(line, parameter.value);
        }
    }
    std::vector<Dimension> dimensions;
    dimensions.reserve(builders.size());
    for (DimensionBuilder& builder : builders)
        dimensions.push_back(builder.finish());
    dimensions[PlotSource::work].unit = "FLOP";
    return dimensions;
}

} // namespace

std::vector<int> Dimension::valuesIn(const std::vector<int>& lines) const
{
    std::vector<char> present(values.size());
    for (const int line : lines)
        present[valueOf[line]] = 1;
    std::vector<int> found;
    for (int value = 0; value < values.size(); ++value) {
        if (present[value] != 0)
            found.push_back(value);
    }
    return found;
}

bool Dimension::isNumericIn(const std::vector<int>& lines) const
{
    return std::ranges::none_of(lines, [this](int line) { return std::isnan(number(line)); });
}

const std::vector<Dimension>& PlotSource::dimensions() const
{
    std::call_once(m_indexed, [this] { m_dimensions = indexLines(m_analysis->lines); });
    return m_dimensions;
}

const Dimension* PlotSource::dimension(const QString& key) const
{
    const auto found = std::ranges::find(dimensions(), key, &Dimension::key);
    return found == dimensions().end() ? nullptr : &*found;
}

} // namespace benchlens
