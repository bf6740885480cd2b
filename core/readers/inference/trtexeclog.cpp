#include "core/readers/inference/results.h"
#include "core/readers/inference/trtexec.h"
#include "core/readers/text.h"

#include <QRegularExpression>

namespace benchlens::inference::trtexec {

namespace {

void setStatistic(Summary& summary, std::string_view name, std::string_view value)
{
    static const std::pair<std::string_view, double Summary::*> fields[] = {{"min", &Summary::min},
                                                                            {"max", &Summary::max},
                                                                            {"mean", &Summary::mean},
                                                                            {"median", &Summary::median}};
    for (const auto& [title, field] : fields) {
        if (name == title)
            summary.*field = numberIn(text::toQString(value)) * millisecond;
    }
}

class SectionReader {
public:
    Execution read(const LogSection& section)
    {
        m_execution.line = section.line;
        for (const auto [line, number] : text::Lines(section.text)) {
            if (const std::size_t info = line.find("[I]"); info != std::string_view::npos) {
                readDate(line.substr(0, info));
                readMessage(text::trimmed(line.substr(info + 3)));
            } else if (const auto error = text::keyValue(line, "[E] ")) {
                m_execution.facts.add("first error", text::toQString(error->second));
            } else if (number == 1) {
                m_execution.command = text::toQString(line);
            } else {
                m_execution.passed |= text::contains(line, "&&&& PASSED");
                m_execution.failed |= text::contains(line, "&&&& FAILED");
            }
        }
        return std::move(m_execution);
    }

private:
    void readDate(std::string_view prefix)
    {
        if (m_execution.date.isValid())
            return;
        const QString stamp = text::toQString(text::trimmed(prefix)).right(21).mid(1, 19);
        m_execution.date = QDateTime(QDate::fromString(stamp.left(10), "MM/dd/yyyy"),
                                     QTime::fromString(stamp.right(8), "HH:mm:ss"), Qt::UTC);
    }

    void readMessage(std::string_view message)
    {
        if (message.starts_with("=== Profile (")) {
            m_inProfile = true;
            m_execution.layers.clear();
        } else if (m_inProfile) {
            readProfileRow(message);
        } else if (!message.starts_with("Average on") && !message.starts_with("[TRT]")) {
            readTiming(message);
            readSentence(message);
            m_execution.facts.addLine(message);
        }
    }

    /// From 8.0 a phase has one line; before, a title and a line for each statistic.
    void readTiming(std::string_view message)
    {
        const auto pair = text::keyValue(message);
        const Phase phase = phaseNamed(text::toQString(pair ? pair->first : message));
        if (!pair) {
            m_titled = phase;
        } else if (phase != PhaseCount) {
            for (const std::string_view part : text::split(pair->second, ',')) {
                if (const auto statistic = text::keyValue(part, "="))
                    takeStatistic(phase, statistic->first, statistic->second);
            }
        } else if (m_titled != PhaseCount) {
            setStatistic(m_execution.summaries[m_titled], pair->first, pair->second);
        }
    }

    void takeStatistic(Phase phase, std::string_view name, std::string_view value)
    {
        constexpr std::string_view percentile = "percentile(";
        setStatistic(m_execution.summaries[phase], name, value);
        if (phase == Latency && name.starts_with(percentile) && name.ends_with("%)"))
            m_execution.percentiles.emplace_back(
                parseNumber(text::toQString(name.substr(percentile.size())).chopped(2)).value_or(missing),
                numberIn(text::toQString(value)) * millisecond);
    }

    void readSentence(std::string_view message)
    {
        static const std::pair<const char*, QRegularExpression> sentences[] = {
            {"queries", QRegularExpression(R"(^Timing trace has (\d+) queries)")},
            {"first input",
             QRegularExpression(R"(^(?:Created i|I)nput binding for .* with dimensions (\S+))")},
            {"build time", QRegularExpression(R"(^Engine built in (\S+) sec)")},
            {"deserialize time", QRegularExpression(R"(^Engine deserialized in (\S+) sec)")}};
        const QString line = text::toQString(message);
        for (const auto& [key, pattern] : sentences)
            m_execution.facts.add(key, pattern.match(line).captured(1));
    }

    /// The numbers are the total, the average, in newer versions the median, and the percentage.
    void readProfileRow(std::string_view row)
    {
        const std::vector<std::string_view> words = text::words(row);
        if (m_numberCount == 0) {
            m_nameFirst = row.starts_with("Layer");
            if (text::contains(row, "Avg."))
                m_numberCount = text::contains(row, "Median") ? 4 : 3;
            return;
        }
        if (words.size() <= m_numberCount)
            return;
        const std::size_t firstNumber = m_nameFirst ? words.size() - m_numberCount : 0;
        const auto offsetOf = [&](std::size_t word) {
            return static_cast<std::size_t>(words[word].data() - row.data());
        };
        const std::string_view name = m_nameFirst ? text::trimmed(row.substr(0, offsetOf(firstNumber)))
                                                  : row.substr(offsetOf(m_numberCount));
        const double average = numberIn(text::toQString(words[firstNumber + 1]));
        if (name == "Total") {
            m_inProfile = false;
            m_numberCount = 0;
        } else if (average >= 0) {
            const double median =
                m_numberCount == 4 ? numberIn(text::toQString(words[firstNumber + 2])) : missing;
            m_execution.layers.push_back(
                layerNamed(text::toQString(name), average * millisecond, median * millisecond));
        }
    }

    Execution m_execution;
    Phase m_titled = PhaseCount;
    bool m_inProfile = false;
    bool m_nameFirst = false;
    std::size_t m_numberCount = 0;
};

} // namespace

Phase phaseNamed(const QString& name)
{
    static const QHash<QString, Phase> phases = {{"Latency", Latency},          {"Host Latency", Latency},
                                                 {"GPU Compute Time", Compute}, {"GPU Compute", Compute},
                                                 {"H2D Latency", CopyIn},       {"D2H Latency", CopyOut},
                                                 {"Enqueue Time", Enqueue}};
    return phases.value(name, PhaseCount);
}

QString Execution::option(const QString& name) const
{
    const QString flag = " --" + name + '=';
    const qsizetype at = command.indexOf(flag);
    if (at < 0)
        return {};
    // The log repeats the arguments without their quotes, so a value runs up to the next option.
    const qsizetype start = at + flag.size();
    const qsizetype end = command.indexOf(" --", start);
    return command.mid(start, end < 0 ? -1 : end - start).trimmed();
}

std::vector<Execution> readLog(const Source& source)
{
    std::vector<Execution> executions;
    for (const LogSection& section : logSections(source.text(), "&&&& RUNNING TensorRT.trtexec")) {
        if (!source.progress().cancelled())
            executions.push_back(SectionReader().read(section));
    }
    return executions;
}

} // namespace benchlens::inference::trtexec
