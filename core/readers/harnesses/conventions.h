#pragma once

#include "core/readers/json.h"
#include "core/readers/reader.h"

#include <initializer_list>
#include <map>

/// What the readers of benchmark harnesses do alike.
namespace benchlens::harness {

/// Whether the file is JSON that opens with this bracket and has all these keys near its start.
bool looksLikeJson(const Source& source, char bracket, std::initializer_list<std::string_view> keys);

/// Seconds in "ns", "us", "ms", "s" and the longer units of JMH.
std::optional<double> secondsIn(std::string_view unit);
/// A count from a file; 0 unless it is a plausible one.
qint64 toCount(double number);
/// The array's finite numbers.
std::vector<double> finiteNumbers(const json::Value& array);
/// The object's "mean", "stddev", "median", "min" and "max"; nothing when it has no mean.
std::optional<Summary> summaryOf(const json::Value& object, qint64 n);
/// Puts the metric first, if the case has it.
void makePrimary(Case& item, const Metric& metric);
/// Adds a metric known only by its mean, if that is finite.
void addMean(Case& item, const Metric& metric, double mean, qint64 n);

/// Collects a case's parameters under keys that a selection can name.
class ParameterList {
public:
    /// A key that is taken gets a number ("arg", "arg2"); one that selections reserve gets "param_" before
    /// it.
    void add(QString key, const QString& value);
    /// A member of a JSON object; 8.0 and 8 are the same value.
    void add(const json::Value& member);
    /// One part of a name: "key<separator>value", or else a number ("arg") or a word ("variant").
    void addNamePart(std::string_view part, char separator);
    /// Numbers first, as the main size is one of them.
    Parameters parameters() const;

private:
    Parameters m_numbers;
    Parameters m_words;
    std::map<QString, int> m_uses;
};

/// The run of one file. `date` is as the file wrote it; the version is the folder's until content says more.
RunInfo runOfFile(const Source& source, const QString& toolkit, const QString& date = {});
/// The last line, if nothing ends it.
std::string_view unfinishedLine(const Source& source);
void markCutOff(Parsed& parsed);
/// Gives the reason for skipping a file that has neither cases nor problems.
void explainIfEmpty(Parsed& parsed);
/// The same, after adding the caveat of a cut-off file to its runs, and the visit's problems in line order.
void addOutcome(Parsed& parsed, const json::Visited& visited);

/// Adds a member of a JSON object as a fact. Without a key, the member's name is the key.
void addSpec(Specs& specs, const json::Value& member, const QString& key = {});
/// A commit's hash at the length that people quote; any other text as it is.
QString shortCommit(const QString& text);
/// A processor's name without trademarks and clock: "Intel Core i7-9700K".
QString plainCpuName(QString name);

} // namespace benchlens::harness
