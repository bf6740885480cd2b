#include "core/readers/tables/measures.h"

#include "core/readers/text.h"

#include <QRegularExpression>

#include <cmath>

namespace benchlens::tables {

namespace {

/// Subjects that just mean "the time", the plainest first.
const QStringList plainTimes = {
    "time",      "latency",        "",          "duration",   "elapsed",  "elapsed_time", "runtime",
    "run_time",  "inference_time", "inference", "real_time",  "realtime", "wall_time",    "walltime",
    "exec_time", "execution_time", "infer",     "infer_time", "run",      "exec",         "times",
    "zeit",      "dauer",          "laufzeit",  "latenz",     "score"};

/// The name that formats share for this measurement, if it has one.
QString sharedName(const QString& subject, const Unit& unit, bool soleTime)
{
    static const QRegularExpression cold("^(first|cold)(_|$)");
    static const QRegularExpression loading("^(load|init|compile)(_|$)");
    static const QRegularExpression partial(R"((^|_)(p\d+|(ttft|tpot|itl)(_|$)))");
    static const QStringList plainRates = {"",          "throughput", "bandwidth", "speed", "performance",
                                           "perf",      "value",      "result",    "score", "durchsatz",
                                           "bandbreite"};
    if (unit.base == u"s") {
        if (cold.match(subject).hasMatch())
            return metrics::first().name();
        if (loading.match(subject).hasMatch())
            return metrics::loadTime().name();
        const bool plain = plainTimes.contains(subject) || (soleTime && !subject.contains(partial));
        return plain ? metrics::time().name() : QString();
    }
    if (!unit.isRate() || !plainRates.contains(subject))
        return {};
    if (unit.base == u"FLOP/s")
        return metrics::flops().name();
    return unit.base == u"B/s" && subject != u"throughput" ? metrics::bandwidth().name() : "throughput";
}

bool isSpread(ColumnRole role)
{
    return role == ColumnRole::Stddev || role == ColumnRole::Min || role == ColumnRole::Max;
}

double& fieldFor(Summary& summary, ColumnRole role)
{
    switch (role) {
    case ColumnRole::Median: return summary.median;
    case ColumnRole::Stddev: return summary.stddev;
    case ColumnRole::Min: return summary.min;
    case ColumnRole::Max: return summary.max;
    default: return summary.mean;
    }
}

} // namespace

MeasureReader::MeasureReader(const Grid& grid, const ColumnValues& values, const Proposal& proposal,
                             ProblemList& problems)
    : m_grid(grid), m_values(values), m_proposal(proposal), m_problems(problems),
      m_nameColumns(proposal.withRole(ColumnRole::MetricName)),
      m_unitColumns(proposal.withRole(ColumnRole::Unit)),
      m_countColumns(proposal.withRole(ColumnRole::Count)), m_quantities(grid.width())
{
    groupColumns();
    const auto rank = [&](const Measure& measure) {
        const std::size_t column = measure.columns.front();
        const Heading& heading = grid.headings[column];
        const qsizetype plainness = plainTimes.indexOf(heading.subject);
        return std::tuple(!isTimeOrRate(baseOf(column)),
                          heading.prepares || heading.compares || heading.reversesUnit,
                          baseOf(column) != u"s", isSpread(proposal.columns[column].role),
                          baseOf(column) == u"s" && plainness >= 0 ? plainness : plainTimes.size(), column);
    };
    std::ranges::sort(m_measures, {}, rank);
    for (const Measure& measure : m_measures) {
        if (proposal.columns[measure.columns.front()].role == ColumnRole::Metric)
            ++m_measuresOfSubject[grid.headings[measure.columns.front()].subject];
    }
    const auto isTime = [&](const Measure& measure) { return baseOf(measure.columns.front()) == u"s"; };
    m_soleTime = m_nameColumns.empty() &&
                 (m_measures.size() == 1 ||
                  (std::ranges::count_if(m_measures, isTime) == 1 && isTime(m_measures.front())));
}

void MeasureReader::groupColumns()
{
    using enum ColumnRole;
    if (m_proposal.has(Sample))
        m_measures.push_back({.columns = m_proposal.withRole(Sample)});
    QHash<QString, std::size_t> measureOfSubject;
    for (const ColumnRole role : {Mean, Median, ColumnRole::Metric, Cases, Versions, Targets}) {
        for (const std::size_t column : m_proposal.withRole(role)) {
            const QString& subject = m_grid.headings[column].subject;
            const auto owner = measureOfSubject.constFind(subject);
            const bool known = owner != measureOfSubject.cend();
            if (role == Median && known && baseOf(m_measures[*owner].columns.front()) == baseOf(column)) {
                m_measures[*owner].statistics.push_back(column);
                continue;
            }
            if (!known)
                measureOfSubject.insert(subject, m_measures.size());
            m_measures.push_back({.columns = {column}});
        }
    }
    for (const ColumnRole role : {Stddev, Min, Max}) {
        for (const std::size_t column : m_proposal.withRole(role))
            attachStatistic(column, measureOfSubject);
    }
}

/// A statistic goes with the column of its subject; one without a subject, with the first.
void MeasureReader::attachStatistic(std::size_t column, const QHash<QString, std::size_t>& measureOfSubject)
{
    const QString& subject = m_grid.headings[column].subject;
    const bool loose = subject.isEmpty() ||
                       (m_proposal.columns[column].stated && m_grid.headings[column].givenName.isEmpty());
    const std::size_t index =
        measureOfSubject.value(subject, loose && !measureOfSubject.isEmpty() ? 0 : m_measures.size());
    if (index < m_measures.size()) {
        const QString base = baseOf(m_measures[index].columns.front());
        if (baseOf(column).isEmpty() || base.isEmpty() || baseOf(column) == base) {
            m_measures[index].statistics.push_back(column);
            return;
        }
    }
    if (m_proposal.columns[column].role != ColumnRole::Stddev)
        m_measures.push_back({.columns = {column}});
}

QString MeasureReader::cellText(std::size_t row, const std::vector<std::size_t>& columns) const
{
    return columns.empty() ? QString() : text::toQString(m_grid.rows.cell(row, columns.front()));
}

std::optional<Unit> MeasureReader::unitOf(std::size_t row, std::size_t column, const Heading& heading) const
{
    if (!m_nameColumns.empty() && heading.unit)
        return heading.unit;
    if (const QString cell = cellText(row, m_unitColumns);
        !isBlankCell(text::view(cell.toUtf8())) && !heading.unit) {
        // One column of units can stand beside a time and an accuracy.
        Unit unit = statedUnit(cell);
        const bool plainValue =
            heading.better == Better::Unknown && m_proposal.columns[column].role != ColumnRole::Metric;
        if (m_measures.size() == 1 || plainValue ||
            QStringList{"value", "score", "result"}.contains(heading.subject) ||
            heading.expectedBase == unit.base || (heading.expectedBase.endsWith(u"/s") && unit.isRate()))
            return unit;
    }
    return m_proposal.columns[column].unit;
}

void MeasureReader::ask(int line, std::size_t column, const QString& cause, const QString& choice)
{
    const ColumnRole role = m_proposal.columns[column].role;
    const bool oneOfMany = role == ColumnRole::Sample || isWide(role);
    const QString argument = (oneOfMany ? "*" : columnKey(m_grid.headers[column])) + '=' +
                             columnRoleNames()[int(role)] + ':' + choice;
    const QString once = oneOfMany ? argument : cause;
    if (m_asked.contains(once))
        return;
    m_asked << once;
    m_problems.add(mappingProblem(m_grid.file, line, cause,
                                  "for example --column " + shellQuoted(argument) +
                                      (choice.endsWith(u":higher") ? " (or lower)" : "")));
}

/// Two columns never share a metric by accident: the later one keeps its own name, numbered if need be.
QString MeasureReader::claimName(const QString& usual, const QString& own, const QString& owner)
{
    QString& name = m_nameOfOwner[owner];
    if (name.isEmpty()) {
        name = usual.isEmpty() || m_claims.contains(usual) ? own : usual;
        if (const int claims = ++m_claims[name]; claims > 1)
            name += '_' + QString::number(claims);
    }
    return name;
}

MeasureReader::Title MeasureReader::titleOf(std::size_t row, std::size_t column) const
{
    if (const QString name = cellText(row, m_nameColumns); !name.isEmpty())
        return {.text = name,
                .heading = parseHeading(name),
                .mention = "metric " + quoted(name),
                .line = m_grid.rows.line(row),
                .inRow = true};
    Title title{.text = m_grid.headers[column],
                .heading = m_grid.headings[column],
                .mention = "column " + quoted(m_grid.headers[column]),
                .line = m_grid.headerLine};
    title.heading.role = m_proposal.columns[column].role;
    if (title.heading.role == ColumnRole::Sample || isWide(title.heading.role)) {
        title.text.clear();
        title.heading.key.clear();
        title.heading.subject.clear();
    }
    return title;
}

/// Empty, after asking for it, where the values mean nothing without one.
std::optional<Unit> MeasureReader::missingUnit(std::size_t row, std::size_t column, const Title& title)
{
    static const QHash<QString, QString> examples = {{"B/s", "GB/s"}, {"J", "mJ"}, {"W", "W"}, {"B", "MiB"}};
    const Heading& heading = title.heading;
    if (const auto& ofOthers = m_values.survey(column).unit; ofOthers && !title.inRow) {
        ask(m_grid.rows.line(row), column, title.mention + " has numbers without a unit, which are not read",
            ofOthers->text);
        return std::nullopt;
    }
    if (heading.expectedBase == u"items/s") {
        ask(title.line, column, title.mention + " has no unit, so it is read as plain numbers", "items/s");
    } else if (heading.subject.isEmpty() || !heading.expectedBase.isEmpty()) {
        ask(title.line, column, title.mention + " has no unit, so it is not read",
            examples.value(heading.expectedBase, "ms"));
        return std::nullopt;
    }
    return statedUnit("none");
}

QString MeasureReader::nameOf(const Measure& measure, const Title& title, const Unit& unit)
{
    static const QHash<QString, QString> nameOfBase = {
        {"J", "energy"}, {"W", "power"}, {"B", "memory"}, {"s", "time"}};
    const Heading& heading = title.heading;
    QString own = heading.subject.isEmpty() ? nameOfBase.value(unit.base, "value") : heading.subject;
    QString usual = sharedName(heading.subject, unit, m_soleTime);
    if (!heading.givenName.isEmpty())
        usual = heading.givenName;
    else if (!heading.key.isEmpty() && m_measuresOfSubject.value(heading.subject) > 1)
        own = heading.key;
    if (isSpread(heading.role) && (!m_soleTime || !heading.givenName.isEmpty() || unit.base != u"s")) {
        own += '_' + columnRoleNames()[int(heading.role)];
        usual.clear();
    }
    const bool shared = title.text.isEmpty() || isWide(m_proposal.columns[measure.columns.front()].role);
    const QStringList owner = {shared ? QString() : QString::number(measure.columns.front()),
                               title.inRow ? heading.label.toLower() : QString(), unit.base};
    return claimName(usual, own, owner.join('\n'));
}

std::optional<MeasureReader::Quantity> MeasureReader::resolve(std::size_t row, const Measure& measure,
                                                              std::size_t column, const QString& suffix)
{
    const Title title = titleOf(row, column);
    auto unit = suffix.isEmpty() ? unitOf(row, column, title.heading) : statedUnit(suffix);
    if (!unit)
        unit = missingUnit(row, column, title);
    if (!unit)
        return std::nullopt;
    const Better better = directionOf(m_proposal.columns[column], *unit, title.heading);
    if (better == Better::Unknown && title.heading.givenName.isEmpty())
        ask(title.line, column, title.mention + " does not say whether lower or higher is better",
            unit->text + ":higher");

    const QString name = nameOf(measure, title, *unit);
    QStringList aliases = {title.text, title.heading.key, title.heading.subject};
    if (m_soleTime && unit->base == u"s")
        aliases << metrics::time().name();
    aliases.removeIf([&](const QString& alias) { return alias.isEmpty() || alias == name; });
    aliases.removeDuplicates();
    return Quantity{Metric(name, unit->base, better, aliases), unit->factor};
}

Summary MeasureReader::summarize(std::size_t row, const Measure& measure, double centre,
                                 const Quantity& quantity)
{
    constexpr double largestCount = 1e15;
    Summary summary;
    fieldFor(summary, m_proposal.columns[measure.columns.front()].role) = centre;
    for (const std::size_t column : measure.statistics) {
        const auto number = m_values.read(row, column, m_problems);
        if (!number)
            continue;
        const auto unit = number->suffix.empty() ? m_proposal.columns[column].unit
                                                 : statedUnit(text::toQString(number->suffix));
        const double value = number->value * (unit ? unit->factor : quantity.factor);
        const ColumnRole role = m_proposal.columns[column].role;
        if ((!unit || unit->base == quantity.metric.unit()) && std::isfinite(value) &&
            (value >= 0 || role != ColumnRole::Stddev))
            fieldFor(summary, role) = value;
    }
    if (const auto count =
            m_countColumns.empty() ? std::nullopt : m_values.read(row, m_countColumns.front(), m_problems);
        count && count->value >= 1 && count->value < largestCount)
        summary.n = qint64(count->value);
    return summary;
}

std::optional<Reading> MeasureReader::read(std::size_t row, const Measure& measure, std::size_t column)
{
    auto list = parseListCell(m_grid.rows.cell(row, column));
    const auto number = list ? CellNumber{std::ranges::min(*list)} : m_values.read(row, column, m_problems);
    if (!number)
        return std::nullopt;
    const QString suffix = text::toQString(number->suffix);
    QString variant = suffix;
    if (!m_nameColumns.empty() || !m_unitColumns.empty())
        variant += '\n' + cellText(row, m_nameColumns) + '\n' + cellText(row, m_unitColumns);
    auto& known = m_quantities[column];
    auto quantity = known.constFind(variant);
    if (quantity == known.cend())
        quantity = known.insert(variant, resolve(row, measure, column, suffix));
    if (!*quantity)
        return std::nullopt;

    Reading reading{(*quantity)->metric, number->value * (*quantity)->factor};
    if (!std::isfinite(reading.value) || (reading.value < 0 && reading.metric.unit() == u"s")) {
        m_problems.add({m_grid.file, m_grid.rows.line(row),
                        quoted(text::toQString(m_grid.rows.cell(row, column))) + " in column " +
                            quoted(m_grid.headers[column]) + " is out of range, so it is left out"});
        return std::nullopt;
    }
    const double factor = (*quantity)->factor;
    const double spread = m_values.spreadOf(*number, column) * factor;
    if (list) {
        reading.list = std::move(*list);
        std::ranges::transform(reading.list, reading.list.begin(),
                               [&](double value) { return value * factor; });
        std::erase_if(reading.list, [](double value) { return !std::isfinite(value); });
    } else if (!measure.statistics.empty() || std::isfinite(spread)) {
        reading.summary = summarize(row, measure, reading.value, **quantity);
        reading.summary->stddev = std::isfinite(spread) ? spread : reading.summary->stddev;
    }
    return reading;
}

} // namespace benchlens::tables
