#include "core/readers/tables/campaign.h"

#include "core/readers/folders.h"
#include "core/readers/text.h"

#include <QRegularExpression>

#include <cmath>

namespace benchlens::tables {

namespace {

constexpr double secondsPerDay = 86'400;

std::optional<CampaignFile> parseStem(const QString& stem)
{
    static const QRegularExpression grammar(
        "^(single|avg|energy-times|wh|statistic|init|setData)_([^_]+)_([^_]+)"
        R"((?:_(a?sync)(?:_(\d{4})-(\d\d?)-(\d\d?)_(\d\d?)-(\d\d?))?)?$)",
        QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch match = grammar.match(stem);
    if (!match.hasMatch())
        return std::nullopt;
    CampaignFile file{match.captured(1).toLower(), match.captured(2).toUpper(), match.captured(3).toLower(),
                      match.captured(4).toLower()};
    if (file.toolkit == u"coral" && (file.target == u"CORAL" || file.target == u"ALL"))
        file.target = "TPU";
    const auto field = [&](int group) { return match.capturedView(group).toInt(); };
    if (const QDate day(field(5), field(6), field(7)); day.isValid())
        file.date = QDateTime(day, QTime(field(8), field(9)), Qt::UTC);
    return file;
}

struct Stamp {
    QString day;
    double seconds = 0;
};

std::optional<Stamp> parseStamp(const QString& text)
{
    static const QRegularExpression stamp(R"(^(?:(.+)[ T])?(\d\d?)[:-](\d\d?)[:-](\d\d?)(?:[.,-](\d+))?$)");
    const QRegularExpressionMatch match = stamp.match(text);
    if (!match.hasMatch())
        return std::nullopt;
    // Stamps without a date join the clock's fields unpadded, the microseconds too.
    const QString digits = match.captured(5);
    const bool unpadded = match.capturedView(1).isEmpty() && digits.size() < 6;
    const double fraction = unpadded ? digits.toInt() * 1e-6 : ("0." + digits + '0').toDouble();
    const auto field = [&](int group) { return match.capturedView(group).toInt(); };
    return Stamp{match.captured(1), field(2) * 3600 + field(3) * 60 + field(4) + fraction};
}

} // namespace

std::optional<CampaignFile> parseCampaignFile(const QString& path)
{
    const QString name = folderName(path, 0);
    if (!name.endsWith(u".csv", Qt::CaseInsensitive) && !name.endsWith(u".tsv", Qt::CaseInsensitive))
        return std::nullopt;
    auto file = parseStem(name.chopped(4));
    if (!file || !file->mode.isEmpty())
        return file;
    // The oldest names have no mode, and are too plain to be known anywhere but in a toolkit's folder.
    file->mode = "sync";
    return folderName(path).contains(u"-Measurements", Qt::CaseInsensitive) ? file : std::nullopt;
}

std::optional<double> blockLength(Source& source, const CampaignFile& campaign, const QString& toolkitFolder)
{
    const auto settings = source.openCompanion(toolkitFolder + "/../measurements_conf/confs.txt");
    if (!settings)
        return std::nullopt;
    const QByteArray day = campaign.date.date().toString(Qt::ISODate).toLatin1();
    bool inEntry = false;
    for (const text::Line line : text::Lines(settings->text())) {
        const auto setting = text::keyValue(line.text);
        if (!setting) {
            inEntry = text::contains(line.text, text::view(day)) &&
                      parseStem(text::toQString(text::trimmed(line.text))) == campaign;
        } else if (inEntry && setting->first == "iterations") {
            const auto length = text::leadingNumber(setting->second);
            return length >= 1 ? length : std::nullopt;
        }
    }
    return std::nullopt;
}

std::optional<double> secondsBetween(const QString& start, const QString& end)
{
    const auto from = parseStamp(start);
    const auto to = parseStamp(end);
    if (!from || !to)
        return std::nullopt;
    double seconds = to->seconds - from->seconds;
    const QDate firstDay = QDate::fromString(from->day, Qt::ISODate);
    const QDate lastDay = QDate::fromString(to->day, Qt::ISODate);
    if (firstDay.isValid() && lastDay.isValid())
        seconds += double(firstDay.daysTo(lastDay)) * secondsPerDay;
    else if (seconds < 0 && (from->day != to->day || from->day.isEmpty()))
        seconds += secondsPerDay;
    return seconds >= 0 ? std::optional(seconds) : std::nullopt;
}

} // namespace benchlens::tables
