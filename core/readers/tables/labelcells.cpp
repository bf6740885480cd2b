#include "core/readers/tables/labelcells.h"

#include "core/readers/tables/cellnumber.h"

#include <QLocale>
#include <QRegularExpression>

namespace benchlens::tables {

QDateTime parseDate(const QString& text)
{
    QDateTime date = QDateTime::fromString(text, Qt::ISODateWithMs);
    for (const char* day : {"yyyy/M/d", "d.M.yyyy", "d MMM yyyy"}) {
        for (const char* time : {"", " H:m", " H:m:s"}) {
            if (!date.isValid())
                date = QLocale::c().toDateTime(text, QString(day) + time);
        }
    }
    for (const char* compact : {"yyyyMMdd-HHmmss", "yyyyMMdd_HHmmss"})
        date = date.isValid() ? date : QLocale::c().toDateTime(text, compact);
    if (date.timeSpec() == Qt::LocalTime)
        date.setTimeSpec(Qt::UTC);
    return date.toUTC();
}

bool isDay(const QString& text)
{
    static const QRegularExpression clock(R"(:|\d{8}[-_T]\d{6})");
    return !text.isEmpty() && !text.contains(clock) && !parseNumber(text);
}

std::optional<Status> parseStatus(const QString& text)
{
    constexpr auto anyCase = QRegularExpression::CaseInsensitiveOption;
    static const QRegularExpression measured("^(ok(ay)?|pass(ed)?|succe(ss(ful)?|eded)|done|completed?|"
                                             "finished|valid|not_verified|good|true|yes|0|200|-)$",
                                             anyCase);
    static const QRegularExpression skipped("^(skip|unsupported|not[ _]supported|not[ _]run|n/a)", anyCase);
    if (measured.match(text).hasMatch())
        return Status::Measured;
    if (isFailureCell(text.toStdString()) || QStringList{"false", "no"}.contains(text, Qt::CaseInsensitive))
        return Status::Failed;
    return skipped.match(text).hasMatch() ? std::optional(Status::Skipped) : std::nullopt;
}

} // namespace benchlens::tables
