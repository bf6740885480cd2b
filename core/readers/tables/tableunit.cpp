#include "core/readers/tables/tableunit.h"

#include "core/readers/text.h"

#include <QHash>
#include <QRegularExpression>

#include <cmath>
#include <string>

namespace benchlens::tables {

namespace {

QHash<QString, Unit> buildUnits()
{
    QHash<QString, Unit> units;
    const auto add = [&](const QString& spellings, const QString& base, double factor) {
        for (const QString& spelling : spellings.split(' '))
            units.insert(spelling, {base, factor});
    };
    add("s sec secs second seconds sek sekunden", "s", 1);
    add("ms msec msecs millis millisecond milliseconds millisekunden", "s", 1e-3);
    add("us usec usecs micros microsecond microseconds mikrosekunden", "s", 1e-6);
    add("ns nsec nsecs nanos nanosecond nanoseconds nanosekunden", "s", 1e-9);
    add("ps picoseconds", "s", 1e-12);
    add("min mins minute minutes", "s", 60);
    add("h hour hours", "s", 3600);
    add("j joule joules", "J", 1);
    add("mj", "J", 1e-3);
    add("uj", "J", 1e-6);
    add("kj", "J", 1e3);
    add("mwh", "J", 3.6);
    add("wh", "J", 3.6e3);
    add("kwh", "J", 3.6e6);
    add("w watt watts", "W", 1);
    add("mw", "W", 1e-3);
    add("kw", "W", 1e3);
    add("byte bytes", "B", 1);
    add("fps ips qps rps sps tps", "items/s", 1);
    add("% percent pct", "%", 1);
    add("cycle cycles", "cycles", 1);
    // Bits or bytes: writers use both, so these are never converted.
    add("mbps", "Mbps", 1);
    add("gbps", "Gbps", 1);

    const QStringList prefixes = {"", "k", "m", "g", "t", "p"};
    for (int power = 0; power < prefixes.size(); ++power) {
        const QString& prefix = prefixes[power];
        const double factor = std::pow(1000, power);
        add(QString("%1b %1byte %1bytes").arg(prefix), "B", factor);
        add(prefix + "bit", "bit", factor);
        add(prefix + "flop", "FLOP", factor);
        add(prefix + "flops", "FLOP/s", factor);
        add(prefix + "hz", "Hz", factor);
        if (power > 0)
            add(prefix + "ib", "B", std::pow(1024, power));
    }
    return units;
}

std::optional<Unit> simpleUnit(const QString& spelling)
{
    static const QHash<QString, Unit> units = buildUnits();
    const auto found = units.constFind(spelling);
    return found == units.cend() ? std::nullopt : std::optional(*found);
}

/// Things that are counted: "images", "Mops". An unknown word could hide a prefix, so it stays as it is.
Unit countOf(const QString& noun)
{
    static const QRegularExpression things(
        "^([kmg]?)(?:(tok|token|t)|item|it|iter|iteration|op|operation|sample|image|img|frame|inference|inf|"
        "infer|"
        "request|req|query|queries|call|element|elem|msg|message|row|run)s?$");
    const QRegularExpressionMatch match = things.match(noun);
    if (!match.hasMatch())
        return {noun};
    const qsizetype power = QStringList{"", "k", "m", "g"}.indexOf(match.captured(1));
    return {match.capturedLength(2) > 0 ? "tokens" : "items", std::pow(1000, power)};
}

/// "GB/s", "tokens/s", "ms/op".
std::optional<Unit> quotient(const QString& above, const QString& below)
{
    static const QRegularExpression noun(R"(^\p{L}+$)");
    if (!noun.match(above).hasMatch() || !noun.match(below).hasMatch())
        return std::nullopt;
    auto amount = simpleUnit(above);
    const auto per = simpleUnit(below);
    if (!per)
        return amount;
    if (per->base != u"s")
        return std::nullopt;
    if (!amount)
        amount = countOf(above);
    return Unit{amount->base.section('/', 0, 0) + "/s", amount->factor / per->factor};
}

} // namespace

Better Unit::better() const
{
    if (isRate())
        return Better::Higher;
    const bool cost = base == u"s" || base == u"J" || base == u"W" || base == u"B" || base == u"cycles";
    return cost ? Better::Lower : Better::Unknown;
}

std::optional<Unit> parseUnit(const QString& text)
{
    constexpr qsizetype longestUnit = 32;
    if (text.size() > longestUnit)
        return std::nullopt;
    QString spelling = text.normalized(QString::NormalizationForm_KC).toLower().simplified();
    // The only letter outside ASCII in any unit is the µ, which a file that is not UTF-8 has lost.
    spelling.replace(u'μ', u'u').replace(QChar::ReplacementCharacter, u'u');
    static const QRegularExpression loosePrefix(R"(^(milli|micro|nano|kilo|mega|giga|[kmg](?= \w+/))[ -])");
    spelling.replace(loosePrefix, "\\1").replace(" per ", "/").replace(" / ", "/");
    // In a header the stroke of "GB/s" often becomes an underscore.
    if (const auto amount = simpleUnit(spelling.section(' ', 0, 0));
        amount && (amount->base == u"B" || amount->base == u"FLOP"))
        spelling.replace(' ', '/');

    const qsizetype stroke = spelling.indexOf('/');
    auto unit =
        stroke < 0 ? simpleUnit(spelling) : quotient(spelling.first(stroke), spelling.sliced(stroke + 1));
    if (!unit)
        return unit;
    // These two differ from their neighbours by letter case alone.
    if (text.endsWith(u"FLOPs"))
        unit->base = "FLOP";
    if (text == u"Gb/s" || text == u"Mb/s")
        unit->base = "bit/s";
    unit->text = text;
    return unit;
}

bool isUnit(std::string_view text)
{
    // A column repeats its unit in every cell.
    thread_local std::string lastUnit = "s";
    if (text == lastUnit)
        return true;
    if (!parseUnit(text::toQString(text)))
        return false;
    lastUnit = text;
    return true;
}

Unit statedUnit(const QString& text)
{
    const bool plain = text.compare(u"none", Qt::CaseInsensitive) == 0;
    return parseUnit(text).value_or(Unit{plain ? QString() : text, 1, text});
}

} // namespace benchlens::tables
