#include "core/readers/profiles/kernelrows.h"

#include "core/readers/profiles/profilecases.h"
#include "core/readers/profiles/profilerun.h"
#include "core/readers/text.h"

#include <QRegularExpression>

namespace benchlens::profiles {

namespace {

bool isTimeMetric(std::string_view name)
{
    return std::ranges::any_of(
        std::array{"Duration", "gpu__time_duration.sum", "gpu__time_duration.avg", "gpu__time_active.avg"},
        [&](const char* known) { return text::equalsIgnoringCase(name, known); });
}

/// That of the first number which leaves no doubt.
DecimalMark markShownBy(const DelimitedRow& row)
{
    for (const std::string& cell : row.cells) {
        const auto number = tables::parseCellNumber(cell);
        if (number && number->suffix.empty() && !number->doubtful && number->mark != DecimalMark::Automatic)
            return number->mark;
    }
    return DecimalMark::Automatic;
}

} // namespace

Result<void> KernelRows::add(const DelimitedRow& row)
{
    if (m_columns.isCut(row))
        return failure("the row is cut short");
    const std::string_view name = m_columns.cell(row, table().name);
    if (const std::string_view time = m_columns.cell(row, table().time);
        name.empty() && isEmpty() && !numberIn(time)) {
        if (m_unitFromRow.isEmpty() && m_columns.unit(table().time).isEmpty())
            m_unitFromRow = text::toQString(time);
        return {};
    }
    if (m_mark == DecimalMark::Automatic && !hasTimeline())
        m_mark = markShownBy(row);
    if (name.starts_with("<barrier") ||
        (m_columns.has(table().metric) && !isTimeMetric(m_columns.cell(row, table().metric))))
        return {};
    if (m_gpu.isEmpty()) {
        static const QRegularExpression ordinal(R"( ?\(\d+\)$)");
        m_gpu = text::toQString(m_columns.cell(row, table().gpu)).remove(ordinal);
    }
    return hasTimeline() ? addLaunch(row, name) : addTotal(row, name);
}

std::optional<double> KernelRows::numberIn(std::string_view cell) const
{
    const auto number = tables::parseCellNumber(cell);
    if (!number || !number->suffix.empty() || number->value < 0 || number->value > 1e18)
        return std::nullopt;
    return number->doubtful ? number->valueUnder(m_mark == DecimalMark::Comma ? m_mark : DecimalMark::Point)
                            : number->value;
}

std::optional<qint64> KernelRows::timeIn(const DelimitedRow& row, const char* column) const
{
    const auto decimals = decimalsOfUnit(m_columns.unit(column));
    if (!decimals)
        return std::nullopt;
    // Nanoseconds are whole, so any mark in them groups thousands; other units have one decimal mark.
    std::string digits(m_columns.cell(row, column));
    if (*decimals == 0 && !digits.ends_with(".0"))
        std::erase_if(digits, [](char character) { return character == ',' || character == '.'; });
    else if (!text::contains(digits, "."))
        std::ranges::replace(digits, ',', '.');
    return scaledDigits(digits, *decimals);
}

Result<void> KernelRows::addTotal(const DelimitedRow& row, std::string_view name)
{
    const QString unit = text::toQString(m_columns.cell(row, KernelColumns::metricUnit)) + m_unitFromRow +
                         m_columns.unit(table().time);
    // The other tools mean nanoseconds where they say nothing.
    if (unit.isEmpty() && table().tool == tools::nsightCompute)
        return failure("the time has no unit. Keep Nsight Compute's row or column of units");
    const auto decimals = decimalsOfUnit(unit);
    if (!decimals)
        return failure("'" + unit + "' is no unit of time");
    const auto time = numberIn(m_columns.cell(row, table().time));
    const auto calls = m_columns.has(table().calls) ? numberIn(m_columns.cell(row, table().calls)) : 1.0;
    if (!time || !calls || name.empty())
        return failure("the row has no valid name, time or count");
    if (m_columns.has(table().id) && !m_counted.emplace(m_columns.cell(row, table().id), 0).second)
        return {};
    m_totals.push_back(
        {text::toQString(name), *calls, *time * std::pow(10, *decimals) * (table().timeIsMean ? *calls : 1)});
    return {};
}

Result<void> KernelRows::addLaunch(const DelimitedRow& row, std::string_view name)
{
    const auto start = timeIn(row, table().start);
    const auto span = m_columns.has(table().end) ? spanBetween(start, timeIn(row, table().end))
                                                 : spanLasting(start, timeIn(row, table().time));
    if (!span || name.empty())
        return failure(text::contains(m_columns.cell(row, table().start), "E+")
                           ? "a spreadsheet has rounded the timestamps. Open the tool's own file"
                           : "the row has no valid name, start or end");
    if (m_columns.has(table().id) && !m_counted.emplace(m_columns.cell(row, table().id), span->start).second)
        return {};
    // "NVIDIA A100 (1)" and "Agent 1" are device 1.
    std::string_view device = m_columns.cell(row, table().device);
    device = device.substr(0, device.rfind(')'));
    device.remove_prefix(device.find_last_of("( ") + 1);
    Work work{*span, m_log.names.numberOf(name), m_log.names.numberOf(device),
              m_log.names.numberOf(m_columns.cell(row, table().stream))};
    work.isCopy = m_columns.has(table().grid) && m_columns.cell(row, table().grid).empty();
    work.launched = timeIn(row, table().launched).value_or(never);
    m_log.work.push_back(work);
    return {};
}

bool KernelRows::holdsNoKernels() const
{
    static const QRegularExpression other(
        R"(^(?:_*hip[A-Z]\w+|hsa_\w+|[nr]ccl(?!Dev|Kernel)[A-Z]\w+|roctx\w+|Copy\w+To\w+|FillBuffer|)"
        R"(MEMORY_\w+|KERNEL_DISPATCH|\w+_API(?:_EXT)?|SCRATCH_MEMORY)$)");
    return !m_totals.empty() &&
           std::ranges::all_of(m_totals, [](const KernelTotal& total) { return total.name.contains(other); });
}

Run KernelRows::takeRun()
{
    return hasTimeline() ? runOfEvents(std::move(m_log), table().tool) : runOfTotals(m_totals, table().tool);
}

} // namespace benchlens::profiles
