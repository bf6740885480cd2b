#include "core/select/dimensions.h"

#include "core/model/derivedfields.h"
#include "core/model/parallel.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace benchlens {
namespace {

/// Each dimension costs a number for every case, so parameters beyond this many numbers are not indexed.
constexpr std::size_t mostIndexEntries = 32'000'000;
constexpr std::size_t suiteIndex = 0;
constexpr std::size_t familyIndex = 1;

std::vector<Dimension> indexRecorded(std::span<const Case* const> cases)
{
    const QStringList taken = {"metric", "suite", "family", "work"};
    std::vector<DimensionBuilder> builders = {{"suite", cases.size()}, {"family", cases.size()}};
    Fields recorded = {fields::suite, fields::family};
    QHash<QStringView, std::size_t> builderOf;
    for (std::size_t line = 0; line < cases.size(); ++line) {
        builders[suiteIndex].set(line, cases[line]->suite);
        builders[familyIndex].set(line, cases[line]->family);
        for (const Parameter parameter : cases[line]->parameters) {
            const std::size_t index = builderOf.value(parameter.key, builders.size());
            if (index == builders.size()) {
                if (builders.size() * cases.size() > mostIndexEntries)
                    continue;
                const QString key = parameter.key.toString();
                builders.emplace_back(taken.contains(key) ? key + " (parameter)" : key, cases.size());
                recorded.push_back(Field::parameter(key));
                builderOf.insert(parameter.key, index);
            }
            builders[index].set(line, parameter.value);
        }
    }
    std::vector<Dimension> dimensions(builders.size());
    parallelFor(builders.size(), [&](std::size_t index) {
        dimensions[index] = builders[index].finish();
        dimensions[index].field = recorded[index];
    });
    return dimensions;
}

/// Without values if a spread of the cases has none.
Dimension indexDerived(std::span<const Case* const> cases, const DerivedField& derived)
{
    constexpr std::size_t mostProbed = 2000;
    bool applies = false;
    for (std::size_t line = 0; line < cases.size() && !applies; line += cases.size() / mostProbed + 1)
        applies = !derived.valueIn(*cases[line]).isEmpty();
    if (!applies)
        return {};
    DimensionBuilder builder(derived.field.name(), cases.size());
    for (std::size_t line = 0; line < cases.size(); ++line)
        builder.set(line, derived.valueIn(*cases[line]));
    Dimension dimension = builder.finish();
    dimension.field = derived.field;
    dimension.isDerived = true;
    return dimension;
}

/// Whether the marked cases are just those of one of the dimension's values.
bool isOneValue(const std::vector<int>& marks, const Dimension& dimension)
{
    const int value = dimension.valueOf[std::ranges::find(marks, 0) - marks.begin()];
    return std::ranges::equal(marks, dimension.valueOf,
                              [value](int mark, int own) { return (mark == 0) == (own == value); });
}

struct Word {
    QString text;
    std::vector<std::pair<std::size_t, int>> names; ///< The dimension and value of each name that holds it.
    std::size_t cases = 0;
};

std::vector<Word> wordsOf(const std::vector<Dimension>& known)
{
    constexpr qsizetype mostNames = 5000;
    std::map<QString, Word> byText;
    for (const std::size_t index : {suiteIndex, familyIndex}) {
        const Dimension& names = known[index];
        std::vector<std::size_t> counts(names.values.size());
        for (const int value : names.valueOf)
            ++counts[value];
        for (int value = 0; value < names.values.size() && names.values.size() <= mostNames; ++value) {
            for (const QString& text : wordsOfName(names.values[value])) {
                Word& word = byText.try_emplace(text, Word{text}).first->second;
                word.names.emplace_back(index, value);
                word.cases += counts[value];
            }
        }
    }
    std::vector<Word> words;
    for (auto& [text, word] : byText) {
        if (word.names.size() > 1 && !parseNumber(text))
            words.push_back(std::move(word));
    }
    std::ranges::stable_sort(words, std::greater(), &Word::cases);
    return words;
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

void DimensionBuilder::set(std::size_t line, QStringView text)
{
    if (text != m_texts.at(m_last)) {
        m_last = m_ids.value(text, static_cast<int>(m_texts.size()));
        if (m_last == m_texts.size())
            m_ids.insert(m_texts.emplace_back(text.toString()), m_last);
    }
    m_valueOf[line] = m_last;
}

Dimension DimensionBuilder::finish()
{
    std::vector<double> numbers(m_texts.size());
    std::ranges::transform(std::as_const(m_texts), numbers.begin(), elementsOf);
    std::vector<int> order(m_texts.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, [&](int a, int b) {
        if (std::isnan(numbers[a]) != std::isnan(numbers[b]))
            return std::isnan(numbers[b]);
        if (numbers[a] < numbers[b] || numbers[b] < numbers[a])
            return numbers[a] < numbers[b];
        return naturalLess(m_texts.at(a), m_texts.at(b));
    });

    Dimension dimension{m_key, {}, {}, std::move(m_valueOf)};
    std::vector<int> rank(order.size());
    for (const int id : order) {
        rank[id] = static_cast<int>(dimension.values.size());
        dimension.values << m_texts.at(id);
        dimension.numbers.push_back(numbers[id]);
    }
    for (int& id : dimension.valueOf)
        id = rank[id];
    return dimension;
}

std::vector<Dimension> indexCases(std::span<const Case* const> cases)
{
    std::vector<Dimension> dimensions;
    std::vector<Dimension> derived(derivedFields().size());
    parallelFor(derived.size() + 1, [&](std::size_t task) {
        if (task == 0)
            dimensions = indexRecorded(cases);
        else
            derived[task - 1] = indexDerived(cases, derivedFields()[task - 1]);
    });
    for (Dimension& dimension : derived) {
        const auto repeats = [&](const Dimension& known) {
            return known.key.compare(dimension.key, Qt::CaseInsensitive) == 0 ||
                   (known.valueOf == dimension.valueOf && known.values == dimension.values);
        };
        if (dimension.values.size() > 2 && std::ranges::none_of(dimensions, repeats))
            dimensions.push_back(std::move(dimension));
    }
    return dimensions;
}

std::vector<Dimension> indexWords(const std::vector<Dimension>& known)
{
    constexpr std::size_t mostTried = 200;
    const std::size_t count = known[suiteIndex].valueOf.size();
    const std::size_t most = std::clamp<std::size_t>(400'000 / (count + 1), 8, 64);
    std::vector<Word> words = wordsOf(known);
    words.resize(std::min(words.size(), mostTried));
    std::vector<Dimension> found;
    for (const Word& word : words) {
        std::array holds = {std::vector<char>(known[suiteIndex].values.size()),
                            std::vector<char>(known[familyIndex].values.size())};
        for (const auto& [dimension, value] : word.names)
            holds[dimension][value] = 1;
        std::vector<int> marks(count);
        for (std::size_t line = 0; line < count; ++line) {
            const auto isIn = [&](std::size_t index) {
                return holds[index][known[index].valueOf[line]] != 0;
            };
            marks[line] = isIn(suiteIndex) || isIn(familyIndex) ? 0 : 1;
        }
        const auto repeats = [&](const Dimension& other) { return isOneValue(marks, other); };
        if (std::ranges::count(marks, 1) > 0 && std::ranges::none_of(known, repeats) &&
            std::ranges::none_of(found, repeats))
            found.push_back({fields::word.name(),
                             {word.text, {}},
                             {missing, missing},
                             std::move(marks),
                             {},
                             fields::word,
                             true});
        if (found.size() == most)
            break;
    }
    return found;
}

} // namespace benchlens
