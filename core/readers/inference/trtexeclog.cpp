#include "core/readers/consoletext.h"
#include "core/readers/inference/results.h"
#include "core/readers/inference/trtexec.h"
#include "core/readers/text.h"

#include <QRegularExpression>

namespace benchlens::inference::trtexec {

namespace {

/// False for a statistic that is not a time, as with the functions below.
bool setStatistic(Summary& summary, std::string_view name, std::string_view value)
{
    static const std::pair<std::string_view, double Summary::*> fields[] = {{"min", &Summary::min},
                                                                            {"max", &Summary::max},
                                                                            {"mean", &Summary::mean},
                                                                            {"median", &Summary::median}};
    for (const auto& [title, field] : fields) {
        if (name == title) {
            summary.*field = millisecondsIn(text::toQString(value)) * millisecond;
            return summary.*field >= 0;
        }
    }
    return true;
}

class SectionReader {
public:
    Execution read(const Source& source, const LogSection& section, std::vector<Diagnostic>& problems)
    {
        m_execution.line = section.line;
        for (const auto [line, number] : text::Lines(section.text)) {
            if (const std::size_t info = line.find("[I]"); info != std::string_view::npos) {
                readDate(line.substr(0, info));
                if (const std::string_view message = text::trimmed(line.substr(info + 3));
                    !readMessage(message))
                    problems.push_back(
                        notUnderstood(source, section.line + number - 1, text::toQString(message)));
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

    bool readMessage(std::string_view message)
    {
        if (message.starts_with("=== Profile (")) {
            m_inProfile = true;
            m_execution.layers.clear();
            return true;
        }
        if (message.starts_with("Average on") || message.starts_with("[TRT]"))
            return true;
        if (m_inProfile)
            return readProfileRow(message);
        if (!readTiming(message))
            return false;
        readSentence(message);
        m_execution.facts.addLine(message);
        return true;
    }

    /// From 8.0 a phase has one line; before, a title and a line for each statistic.
    bool readTiming(std::string_view message)
    {
        const auto pair = text::keyValue(message);
        const Phase phase = phaseNamed(text::toQString(pair ? pair->first : message));
        if (!pair) {
            m_titled = phase;
            return true;
        }
        const auto [key, value] = *pair;
        if (text::equalsIgnoringCase(key, "Throughput"))
            return value.ends_with(" qps") && numberIn(text::toQString(value)) >= 0;
        if (phase != PhaseCount) {
            bool understood = true;
            for (const std::string_view part : text::split(value, ',')) {
                const auto statistic = text::keyValue(part, "=");
                understood &= statistic && takeStatistic(phase, statistic->first, statistic->second);
            }
            return understood;
        }
        // The end-to-end latency includes waiting behind other queries, and is left out.
        if (value.starts_with("min = "))
            return key.starts_with("End-to-End");
        return m_titled == PhaseCount || setStatistic(m_execution.summaries[m_titled], key, value);
    }

    bool takeStatistic(Phase phase, std::string_view name, std::string_view value)
    {
        constexpr std::string_view percentile = "percentile(";
        if (phase != Latency || !name.starts_with(percentile) || !name.ends_with("%)"))
            return setStatistic(m_execution.summaries[phase], name, value);
        const double percent = numberIn(text::toQString(name.substr(percentile.size())).chopped(2));
        const double seconds = millisecondsIn(text::toQString(value)) * millisecond;
        if (!(percent >= 0 && seconds >= 0))
            return false;
        m_execution.percentiles.emplace_back(percent, seconds);
        return true;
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
    bool readProfileRow(std::string_view row)
    {
        const std::vector<std::string_view> words = text::words(row);
        if (m_numberCount == 0) {
            m_nameFirst = row.starts_with("Layer");
            if (text::contains(row, "Avg.") && text::contains(row, "(ms)"))
                m_numberCount = text::contains(row, "Median") ? 4 : 3;
            m_inProfile = m_numberCount > 0 || row.empty();
            return m_inProfile;
        }
        if (words.size() <= m_numberCount)
            return words.empty();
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
        return name == "Total" || average >= 0;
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

std::vector<Execution> readLog(const Source& source, std::vector<Diagnostic>& problems)
{
    std::vector<Execution> executions;
    const QByteArray plain = plainText(source.text());
    for (const LogSection& section : logSections(text::view(plain), "&&&& RUNNING TensorRT.trtexec")) {
        if (!source.progress().cancelled())
            executions.push_back(SectionReader().read(source, section, problems));
    }
    return executions;
}

} // namespace benchlens::inference::trtexec
