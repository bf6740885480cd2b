#pragma once

#include "tests/support/paths.h"
#include "tests/support/program.h"

#include <QJsonArray>
#include <QProcess>
#include <QRandomGenerator>
#include <QTemporaryDir>

namespace benchlens::test {

inline QStringList cautionKinds(const QJsonObject& report)
{
    QStringList kinds;
    for (const QJsonValue caution : report["cautions"].toArray())
        kinds << caution["kind"].toString();
    return kinds;
}

/// An empty working folder with a catalogue of its own, for tests that follow a user's commands.
class Scratch {
public:
    Scratch() { QDir::setCurrent(m_folder.path()); }
    ~Scratch() { QDir::setCurrent(QDir::rootPath()); }
    Q_DISABLE_COPY_MOVE(Scratch)

    Outcome run(const QString& line) const
    {
        return runBenchlens(QProcess::splitCommand(line) << "--catalogue" << m_folder.filePath("c.sqlite"));
    }
    QJsonObject json(const QString& line) const { return run(line + " --format json").json().object(); }
    QJsonObject comparison(const QString& sides) const
    {
        return json("compare " + sides)["comparisons"].toArray().at(0).toObject();
    }

    /// These fields of each catalogued run: "results v1; results v2".
    QString runs(const QString& keys, const QString& selection = {}) const
    {
        QStringList all;
        for (const QJsonValue run : json("runs " + selection)["runs"].toArray()) {
            QStringList values;
            for (const QString& key : keys.split(' '))
                values << run[key].toVariant().toString();
            all << values.join(' ');
        }
        return all.join("; ");
    }

    /// "2 0.5": the speedup of each row, in order.
    QString speedups(const QString& sides) const
    {
        QStringList all;
        for (const QJsonValue row : comparison(sides + " --test none")["rows"].toArray())
            all << QString::number(row["speedup"].toDouble(), 'g', 2);
        return all.isEmpty() ? run("compare " + sides).text() : all.join(' ');
    }

    QStringList cautions(const QString& sides) const { return cautionKinds(comparison(sides)); }

    /// Of the first row: "reference/candidate".
    QString reruns(const QString& sides) const
    {
        const QJsonValue row = comparison(sides)["rows"].toArray().at(0);
        return QString("%1/%2").arg(row["reference"]["runs"].toInt()).arg(row["candidate"]["runs"].toInt());
    }

private:
    QTemporaryDir m_folder;
};

/// A table with five samples of each case, within 1% of its milliseconds. The noise is seeded by the path.
inline QString writeTimes(const QString& path, const std::vector<std::pair<QString, double>>& cases)
{
    QRandomGenerator random(static_cast<quint32>(qHash(path, 0)));
    QString table = "name,time_ms\n";
    for (const auto& [name, milliseconds] : cases) {
        for (int sample = 0; sample < 5; ++sample)
            table +=
                name + ',' + QString::number(milliseconds * (0.99 + random.bounded(0.02)), 'g', 7) + '\n';
    }
    return writeFile(path, table.toUtf8());
}

inline void copyFolder(const QString& from, const QString& to)
{
    for (const QFileInfo& entry : QDir(from).entryInfoList(QDir::AllEntries | QDir::NoDotAndDotDot)) {
        if (entry.isDir())
            copyFolder(entry.filePath(), to + '/' + entry.fileName());
        else
            writeFile(to + '/' + entry.fileName(), readFile(entry.filePath()));
    }
}

} // namespace benchlens::test
