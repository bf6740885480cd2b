#include "core/report/foldertables.h"

#include "core/model/units.h"
#include "core/report/wording.h"

namespace benchlens {

Table filesTable(const FolderReading& reading)
{
    std::vector<std::vector<Cell>> rows;
    rows.reserve(reading.files.size());
    for (const FileReading& file : reading.files) {
        const QString outcome = !file.skipped.isEmpty()  ? "Skipped: " + file.skipped
                                : !file.copyOf.isEmpty() ? "A copy of " + file.copyOf
                                                         : file.pattern;
        rows.push_back({{file.path},
                        {outcome},
                        {file.target},
                        {file.version},
                        {file.suites},
                        {file.parameters},
                        {file.toolkit}});
    }
    return Table::fromRows(
        "files",
        {{"file", "File"},
         {"read_as", "Read as", false,
          "The parts of the path that became a field. The other fields come from the file's content."},
         {"target", "Target"},
         {"version", "Version"},
         {"suite", "Suite"},
         {"parameters", "Parameters", false,
          "From the path, or from recorded settings. Files that differ in these are not reruns."},
         {"toolkit", "Toolkit"}},
        std::move(rows));
}

QStringList pairingSentences(const FolderReading& reading)
{
    if (reading.runs == 0)
        return {"No file gives a run."};
    const QString totals = counted(reading.runs, "run") + " in " + counted(reading.sides, "side") + ". ";
    if (!reading.pairing)
        return {totals +
                (reading.sides > 1 ? "No two of them pair." : "There is nothing to compare it with.")};
    const SidePairing& pairing = *reading.pairing;
    QString sentence = QString("%1 is compared with %2 first: %3 paired")
                           .arg(pairing.candidate, pairing.reference, counted(pairing.paired, "case"));
    if (pairing.onlyInReference > 0)
        sentence +=
            QString(", %1 only in %2").arg(QString::number(pairing.onlyInReference), pairing.reference);
    if (pairing.onlyInCandidate > 0)
        sentence +=
            QString(", %1 only in %2").arg(QString::number(pairing.onlyInCandidate), pairing.candidate);
    return QStringList(totals + sentence + '.') + worded(pairing.notes);
}

} // namespace benchlens
