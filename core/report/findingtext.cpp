#include "core/report/findingtext.h"

#include "core/model/derivedfields.h"
#include "core/model/units.h"
#include "core/report/breakdownreport.h"

#include <QJsonObject>

#include <cmath>

namespace benchlens {
namespace {

bool isSpeed(const Metric& metric)
{
    return metric.better() != Better::Unknown && (metric.unit() == u"s" || metric.unit().endsWith(u"/s"));
}

QString directionWord(const Metric& metric, bool above)
{
    if (metric.better() == Better::Unknown)
        return above ? "higher" : "lower";
    if (isSpeed(metric))
        return above ? "faster" : "slower";
    return above ? "better" : "worse";
}

QString changeOrLevel(const Metric& metric, double speedup)
{
    return isLevel(speedup) ? "level" : changeInWords(metric, speedup);
}

QString valueInWords(const Filter& filter)
{
    const QString value = filter.values.join(" or ");
    if (filter.field == fields::word)
        return "names with “" + value + "”";
    return filter.field.name() == u"elements" ? readableValue(value) + " elements"
                                              : filter.field.name() + ' ' + readableValue(value);
}

/// Its two ends are written alike.
QString rangeInWords(const QString& low, const QString& high)
{
    const bool areRound = readableValue(low) != low && readableValue(high) != high;
    return areRound ? readableValue(low) + " to " + readableValue(high) : low + " to " + high;
}

QString cautionFor(const Comparison& comparison)
{
    return comparison.isBetweenRivals() ? "with one run a side, it could be the state that a machine was in"
                                        : "with one run a side, it could be the machine";
}

} // namespace

QString changeInWords(const Metric& metric, double speedup)
{
    return formatSpeedup(std::max(speedup, 1 / speedup)) + ' ' + directionWord(metric, speedup > 1);
}

QString changeInWords(std::span<const Row* const> rows, double speedup)
{
    // The one that says least stands for all that have a direction.
    Metric telling;
    for (const Row* row : rows) {
        if (row->isPaired() && row->metric.better() != Better::Unknown &&
            (telling.better() == Better::Unknown || !isSpeed(row->metric)))
            telling = row->metric;
    }
    return changeInWords(telling, speedup);
}

QString readableValue(const QString& value)
{
    constexpr double leastShortened = 16'384;
    const double number = parseNumber(value).value_or(0);
    int exponent = 0;
    return number >= leastShortened && std::frexp(number, &exponent) == 0.5 ? formatSize(number) : value;
}

bool isLevel(double speedup)
{
    return formatSpeedup(std::max(speedup, 1 / speedup)) == formatSpeedup(1);
}

QString verdictWord(Verdict verdict, const Comparison& comparison, const Metric& metric)
{
    const bool hasDirection = verdict == Verdict::Improved || verdict == Verdict::Regressed;
    return hasDirection && comparison.isBetweenRivals() ? directionWord(metric, verdict == Verdict::Improved)
                                                        : verdictName(verdict);
}

QString filtersInWords(const Filters& filters)
{
    QString text;
    for (auto filter = filters.begin(); filter != filters.end(); ++filter) {
        if (filter->op == Filter::Op::Equals) {
            text += (text.isEmpty() ? "" : ", ") + valueInWords(*filter);
            continue;
        }
        const QString name = filter->field.name();
        QString range =
            (filter->op == Filter::Op::AtLeast ? "from " : "up to ") + readableValue(filter->values.front());
        if (filter + 1 != filters.end() && filter[1].field == filter->field) {
            const QString& low = filter->values.front();
            range = "from " + rangeInWords(low, (++filter)->values.front());
        }
        if (name == u"elements")
            text += (text.isEmpty() ? "" : " ") + range + " elements";
        else
            text += (text.isEmpty() ? "" : ", ") + name + ' ' + range;
    }
    return text;
}

QString chipText(const Filter& filter)
{
    static const QStringList signs = {" = ", " ≥ ", " ≤ ", " > ", " < ", " ~ "};
    if (filter.op == Filter::Op::Mentions)
        return "“" + filter.values.front() + "”";
    QStringList values = filter.values;
    std::ranges::transform(values, values.begin(), readableValue);
    return filter.field.name() + signs[static_cast<qsizetype>(filter.op)] + values.join(" | ");
}

FindingText textOf(const Finding& finding, const Comparison& comparison)
{
    const Tally& tally = finding.tally;
    FindingText text{filtersInWords(finding.where), changeOrLevel(finding.metric, tally.speedup),
                     '(' + counted(tally.cases, "case")};
    // A parameter of one letter is spelled as it is.
    if (text.subject.indexOf(' ') > 1)
        text.subject[0] = text.subject[0].toUpper();
    if (comparison.asksSeveralMetrics)
        text.change += " in " + finding.metric.name();
    if (finding.shared > 0)
        text.scope += QString(", %1 shared with another finding").arg(finding.shared);
    text.scope += ')';
    if (!finding.hasMoved())
        text.scope += QString(", while the other %1 are ").arg(finding.rest.cases) +
                      changeOrLevel(finding.metric, finding.rest.speedup);
    else if (finding.metric.better() == Better::Unknown)
        text.tone = Verdict::Changed;
    else
        text.tone = tally.speedup < 1 ? Verdict::Regressed : Verdict::Improved;
    const int agreeing = tally.speedup < 1 ? tally.worse : tally.better;
    // Where few cases have a verdict of their own, their agreement is the evidence.
    if (finding.hasMoved() && text.tone != Verdict::Changed &&
        2 * (tally.improved + tally.regressed) < tally.cases)
        text.scope += ", " + (agreeing == tally.cases ? "all" : QString::number(agreeing)) + " of them " +
                      directionWord(finding.metric, tally.speedup > 1);
    if (!finding.peak.empty() && finding.hasMoved())
        text.scope += ", most with " + filtersInWords(finding.peak) + " (" +
                      formatSpeedup(std::max(finding.peakSpeedup, 1 / finding.peakSpeedup)) + ')';
    if (!finding.firstSeenIn.isEmpty())
        text.scope += "; first seen in " + finding.firstSeenIn;
    return text;
}

QString findingSentence(const Finding& finding, const Comparison& comparison)
{
    const FindingText text = textOf(finding, comparison);
    return text.subject + ": " + text.change + ' ' + text.scope +
           (finding.isFromOneRun ? "; " + cautionFor(comparison) : QString()) + '.';
}

QString findingsCaution(const Explanation& explanation, const Comparison& comparison)
{
    return std::ranges::any_of(explanation.findings, &Finding::isFromOneRun)
               ? "Caution on the findings: " + cautionFor(comparison) + '.'
               : QString();
}

QString unexplainedSentence(const Explanation& explanation, const Comparison& comparison)
{
    const Tally& rest = explanation.unexplained;
    if (explanation.findings.empty() || rest.cases == 0)
        return {};
    const std::vector<const Row*> rows = comparison.rowsOf(comparison.sections[explanation.section]);
    QString text = "Left unexplained: " + counted(rest.cases, "case") + ", " +
                   (isLevel(rest.speedup) ? "level" : changeInWords(rows, rest.speedup)) +
                   (comparison.asksSeveralMetrics ? " in " + rows.front()->metric.name() : QString()) +
                   " on average";
    for (const auto& [verdict, count] :
         {std::pair(Verdict::Regressed, rest.regressed), {Verdict::Improved, rest.improved}}) {
        if (count > 0)
            text +=
                ", " + QString::number(count) + ' ' + verdictWord(verdict, comparison, rows.front()->metric);
    }
    return text + '.';
}

QStringList findingSentences(const Explanation& explanation, const Comparison& comparison)
{
    QStringList sentences = {causeSentence(explanation.cause)};
    for (Finding finding : explanation.findings) {
        finding.isFromOneRun = false;
        sentences << findingSentence(finding, comparison);
    }
    sentences << unexplainedSentence(explanation, comparison) << findingsCaution(explanation, comparison);
    sentences.removeAll(QString());
    return sentences;
}

QJsonArray findingsJson(const Explanation& explanation, const Comparison& comparison)
{
    QJsonArray all;
    for (const Finding& finding : explanation.findings) {
        QJsonObject json = tallyJson(finding.tally);
        json.insert("text", findingSentence(finding, comparison));
        json.insert("where", toString(finding.where));
        json.insert("metric", finding.metric.name());
        json.insert("from_one_run", finding.isFromOneRun);
        json.insert("first_seen_in", finding.firstSeenIn.isEmpty() ? QJsonValue() : finding.firstSeenIn);
        all << json;
    }
    return all;
}

QJsonObject tallyJson(const Tally& tally)
{
    return {{"cases", tally.cases}, {"speedup", tally.speedup},   {"better", tally.better},
            {"worse", tally.worse}, {"improved", tally.improved}, {"regressed", tally.regressed}};
}

} // namespace benchlens
