#pragma once

#include "core/model/note.h"
#include "core/readers/profiles/eventlog.h"
#include "core/readers/profiles/foreigndatabase.h"

namespace benchlens::profiles {

/// What a profiler's database holds.
struct DatabaseEvents {
    EventLog log;
    QString gpu;
    Notes caveats;
    bool hasBadTimes = false;

    /// For a record whose first two columns are its start and end, and next two its device and stream.
    /// Null when its times are not valid.
    Work* addWork(const ForeignDatabase::Record& row, qint32 name, bool isCopy);
};

/// The texts of a table by their id, as numbers of the log. 0 for an unknown id.
class TextsById {
public:
    TextsById(ForeignDatabase& database, const QString& table, const QString& column, NameTable& names);

    qint32 operator[](std::optional<qint64> id) const { return id ? m_numbers.value(*id) : 0; }

private:
    QHash<qint64, qint32> m_numbers;
};

DatabaseEvents readNsightExport(ForeignDatabase& database);
/// rocprofv3's, whose tables end in a UUID.
DatabaseEvents readRocpd(ForeignDatabase& database);
/// That of the older rocmProfileData.
DatabaseEvents readRpd(ForeignDatabase& database);

} // namespace benchlens::profiles
