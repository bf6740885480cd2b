#include "core/readers/harnesses/gonames.h"

#include "core/readers/text.h"

#include <algorithm>
#include <map>

namespace benchlens::harness {

namespace {

using Names = std::set<std::string_view>;

/// The count is empty unless the name ends as Go would end it, in "-2" or more.
std::pair<std::string_view, std::string_view> splitEnding(std::string_view name)
{
    const std::size_t dash = name.rfind('-');
    const std::string_view count = dash == std::string_view::npos ? "" : name.substr(dash + 1);
    if (count.empty() || count == "1" || count.front() == '0' ||
        count.find_first_not_of("0123456789") != std::string_view::npos)
        return {name, {}};
    return {name.substr(0, dash), count};
}

/// A function's own name cannot hold a dash.
bool isFunction(std::string_view name)
{
    return !text::contains(name, "/");
}

/// Whether the names are what -cpu gives: each at the same likely counts. "Hash/size-64" and "Hash/size-128"
/// are not, since nobody gives a function the lone sub-benchmark "size".
bool looksLikeCpuList(const Names& names, const Names& counts)
{
    constexpr double mostProcessors = 512;
    Names stems;
    Names parents;
    for (const std::string_view name : names) {
        stems.insert(splitEnding(name).first);
        parents.insert(name.substr(0, name.rfind('/')));
    }
    // The last benchmark may have been cut off.
    return stems.size() > parents.size() && names.size() > (stems.size() - 1) * counts.size() &&
           std::ranges::all_of(
               counts, [](auto count) { return text::leadingNumber(count).value_or(0) <= mostProcessors; });
}

} // namespace

GoNames::GoNames(std::set<std::string_view> names) : m_names(std::move(names))
{
    Names counts;
    Names ofFunctions;
    std::map<std::string_view, std::size_t> twins; // Names that also occur without this ending.
    std::size_t others = 0;
    for (const std::string_view name : m_names) {
        const auto [stem, count] = splitEnding(name);
        counts.insert(count);
        if (isFunction(name))
            ofFunctions.insert(count);
        ++(!count.empty() && m_names.contains(stem) ? twins[count] : others);
    }
    m_otherCounts = ofFunctions;
    for (const auto& [count, number] : twins) {
        if (2 * number > others)
            m_otherCounts.insert(count);
    }
    const bool isOpen = counts.size() > 1 && ofFunctions.empty() && !counts.contains({});
    m_doubtful = isOpen && m_otherCounts.empty() && looksLikeCpuList(m_names, counts);
    m_ranOnOne = counts.contains({}) || (isOpen && !m_doubtful);
}

std::pair<std::string_view, std::string_view> GoNames::split(std::string_view name) const
{
    const auto [stem, count] = splitEnding(name);
    const bool isCount = !count.empty() && (!m_ranOnOne || isFunction(name) ||
                                            (m_otherCounts.contains(count) && m_names.contains(stem)));
    return isCount ? std::pair(stem, count) : std::pair(name, std::string_view("1"));
}

} // namespace benchlens::harness
