#include "core/report/breakdownreport.h"

#include "core/model/kernelnames.h"
#include "core/model/units.h"
#include "core/report/timeformat.h"

#include <QJsonObject>

namespace benchlens {

namespace {

using Whole = TimeBreakdown::Whole;

QString fromTo(const ShareChange& share)
{
    return QString("(%1 → %2)").arg(formatValue(share.reference, "s"), formatValue(share.candidate, "s"));
}

QString workNoun(const TimeBreakdown& breakdown)
{
    return breakdown.onGpu ? "kernels" : "operators";
}

QString reasonOf(const TimeBreakdown& breakdown)
{
    static const QHash<QString, QString> phrases = {
        {shares::hostWait, "the GPU waits %1 for the host"},
        {shares::hostEnds, "the host spends %1 time before the GPU starts and after it ends"},
        {shares::communication, "%1 communication is exposed"},
        {shares::copies, "%1 copying is exposed"},
        {shares::earlier, "kernels launched before the recording take %1 time"},
        {shares::otherIdle, "the GPU idles %1 between kernels"},
        {shares::idle, "the GPU idles %1"},
        {shares::outsideOperators, "%1 time passes outside operators"}};
    const ShareChange& cause = breakdown.cause;
    const QString more = cause.change() < 0 ? "less" : "more";
    const QString phrase = phrases.contains(cause.name)
                               ? phrases[cause.name].arg(more)
                               : (cause.name == kernels::other ? "unclassified" : cause.name) + ' ' +
                                     workNoun(breakdown) + " take " + more + " time";
    const bool isLoader =
        !kernels::classes().contains(cause.name) && breakdown.loading.change() / cause.change() > 0.5;
    return phrase + ' ' + fromTo(cause) +
           (isLoader ? ", as loading data takes " + more + " time " + fromTo(breakdown.loading) : QString());
}

QString subjectOf(const TimeBreakdown& breakdown)
{
    switch (breakdown.whole) {
    case Whole::Step: return breakdown.isMean ? "The mean step is" : "The step is";
    case Whole::Span: return "The recording is";
    case Whole::Kernels: break;
    }
    return "Together the " + workNoun(breakdown) + (breakdown.isOfSteps ? " of a step are" : " are");
}

QString speedWord(const ShareChange& share)
{
    return share.change() < 0 ? "faster" : "slower";
}

QString breakdownSentence(const TimeBreakdown& breakdown, const std::optional<PartRow>& culprit)
{
    const ShareChange& compute = breakdown.compute;
    const bool isContrary = breakdown.hasComputeMoved() &&
                            (!breakdown.hasMoved() || compute.change() * breakdown.total.change() < 0);
    const QString although =
        isContrary ? " although " + workNoun(breakdown) + " are " + speedWord(compute) + ' ' + fromTo(compute)
                   : QString();
    if (!breakdown.hasMoved())
        return subjectOf(breakdown) + " about as fast" + although + '.';
    return subjectOf(breakdown) + ' ' + formatValue(std::abs(breakdown.total.change()), "s") + ' ' +
           speedWord(breakdown.total) + although + ": " + reasonOf(breakdown) +
           (culprit ? ", mostly in " + kernels::shortName(culprit->name) : QString()) + '.';
}

} // namespace

QString causeSentence(const Cause& cause)
{
    if (const auto& breakdown = cause.breakdown)
        return (cause.isAmongSeveral ? breakdown->row->item->parameters.toString() + " changed most. "
                                     : QString()) +
               breakdownSentence(*breakdown, cause.culprit);
    if (const auto& layer = cause.culprit)
        return "Most of the layers' difference is in " + layer->name + ' ' +
               fromTo({{}, layer->reference, layer->candidate}) + '.';
    return {};
}

QString wholeInWords(const TimeBreakdown& breakdown)
{
    switch (breakdown.whole) {
    case Whole::Step: return breakdown.isMean ? "wall time of the mean step" : "wall time of the step";
    case Whole::Span: return "wall time of the whole recording";
    case Whole::Kernels: break;
    }
    return "time in all " + workNoun(breakdown) + (breakdown.isOfSteps ? " of a step" : "");
}

QString signedTime(double seconds)
{
    return (seconds > 0 ? "+" : "") + formatValue(seconds, "s");
}

Table breakdownTable(const TimeBreakdown& breakdown, const QString& reference, const QString& candidate)
{
    std::vector<ShareChange> all = breakdown.shares;
    all.push_back({"Total", breakdown.total.reference, breakdown.total.candidate});
    double largest = 0;
    for (const ShareChange& share : breakdown.shares)
        largest = std::max({largest, share.reference, share.candidate});
    const TimeFormat format(largest);
    std::vector<std::vector<Cell>> rows;
    rows.reserve(all.size());
    for (const ShareChange& share : all)
        rows.push_back({{share.name},
                        format.cell(share.reference),
                        format.cell(share.candidate),
                        format.cell(share.change(), true)});
    return Table::fromRows(wholeInWords(breakdown),
                           {{"spent_on", "Spent on"},
                            {"reference", format.titled(reference), true},
                            {"candidate", format.titled(candidate), true},
                            {"difference", "Difference", true}},
                           std::move(rows));
}

QJsonArray breakdownJson(const TimeBreakdown& breakdown)
{
    QJsonArray shares;
    for (const ShareChange& share : breakdown.shares)
        shares << QJsonObject{
            {"name", share.name}, {"reference", share.reference}, {"candidate", share.candidate}};
    return shares;
}

} // namespace benchlens
