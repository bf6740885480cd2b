#include "core/runner/records.h"

#include <QLockFile>
#include <QSysInfo>
#include <QThread>
#include <QUuid>

namespace benchlens {
namespace {

Specs thisMachine()
{
    Specs specs;
    specs.add({spec::host, QSysInfo::machineHostName()});
    specs.add({spec::os, QSysInfo::prettyProductName() + ", " + QSysInfo::kernelType() + ' ' +
                             QSysInfo::kernelVersion()});
    specs.add({spec::cpuCount, QString::number(QThread::idealThreadCount())});
    if (QFile file("/proc/cpuinfo"); file.open(QIODevice::ReadOnly)) {
        constexpr qint64 firstProcessor = 4096;
        static const QRegularExpression model(R"(model name\s*: (.*))");
        specs.add({spec::cpu, model.match(QString::fromUtf8(file.read(firstProcessor))).captured(1)});
    }
    return specs;
}

/// Empty if the measurement can go on.
QString whatChanged(const JournalStart& before, const JournalStart& now)
{
    const auto wordsOf = [](const JournalStart& start) {
        return CommandLine::parse(start.command)
            .map([](const CommandLine& line) { return line.environment + line.words; })
            .value_or(QStringList());
    };
    if (before.harness != now.harness || wordsOf(before) != wordsOf(now))
        return "with another command or harness (" + before.command + ')';
    if (before.programs != now.programs)
        return "before the program was changed";
    return before.machine.value(spec::cpu) == now.machine.value(spec::cpu) ? "" : "on another processor";
}

/// After a kill, the file can end in the middle of a line.
void dropUnfinishedLine(const QString& path)
{
    if (QFile file(path); file.exists() && file.open(QIODevice::ReadWrite)) {
        if (const QByteArray content = file.readAll(); !content.endsWith('\n'))
            file.resize(content.lastIndexOf('\n') + 1);
    }
}

} // namespace

Result<Records> Records::open(const MeasurePlan& plan, const std::array<Contender, 2>& contenders)
{
    Records records;
    records.m_lock = std::make_shared<QLockFile>(QDir(plan.results).filePath(".measuring"));
    records.m_lock->setStaleLockTime(0);
    if (!QDir().mkpath(plan.results) || !records.m_lock->tryLock())
        return failure(plan.results, 0,
                       records.m_lock->error() == QLockFile::LockFailedError
                           ? "another BenchLens is measuring into this folder"
                           : "this folder cannot be written to");

    QString id = QUuid::createUuid().toString(QUuid::Id128).left(12);
    for (const std::size_t side : {0U, 1U}) {
        const QDir folder(plan.folderOf(side));
        const QString& path = records.m_paths[side] = folder.filePath(journalFileName);
        JournalStart start{.label = plan.labels[side],
                           .harness = contenders[side].harness->name,
                           .command = plan.commands[side],
                           .directory = plan.directory,
                           .programs = contenders[side].command.digestOfPrograms(plan.directory),
                           .machine = thisMachine()};
        Journal& journal = records.m_journals[side];
        if (QFileInfo(path).size() > 0) {
            auto earlier = readJournal(path);
            if (!earlier)
                return Failure(earlier.error());
            if (const QString changed = whatChanged(earlier->start, start);
                !changed.isEmpty() && !earlier->entries.empty())
                return failure(
                    path, 0,
                    "was measured " + changed +
                        ", so it cannot be added to. Choose another results folder, or delete this one");
            journal = std::move(*earlier);
            id = journal.start.id;
        } else if (folder.exists() && !folder.isEmpty() && !QFileInfo::exists(path)) {
            return failure(folder.path(), 0, "holds other files. Choose another results folder");
        }
        if (start.label.isEmpty())
            start.label = journal.start.label.isEmpty() ? sideFolders[side] : journal.start.label;
        start.threshold = plan.settings.thresholdGiven ? plan.settings.threshold : journal.start.threshold;
        journal.start = start;
    }
    for (Journal& journal : records.m_journals)
        journal.start.id = id;
    return records;
}

Result<void> Records::begin(const std::array<QStringList, 2>& units)
{
    for (const std::size_t side : {0U, 1U}) {
        QDir().mkpath(QFileInfo(m_paths[side]).path());
        dropUnfinishedLine(m_paths[side]);
        m_journals[side].start.units = units[side];
        if (auto added = append(side, journalLine(m_journals[side].start)); !added)
            return added;
    }
    return {};
}

Result<void> Records::add(std::size_t side, JournalEntry entry)
{
    if (RunInfo& info = entry.run.info; !info.toolkit.isEmpty() && std::exchange(m_described[side], true))
        info = {.date = info.date};
    return append(side, journalLine(entry));
}

Result<void> Records::append(std::size_t side, const QByteArray& line) const
{
    QFile file(m_paths[side]);
    if (!file.open(QIODevice::Append) || file.write(line) != line.size() || !file.flush())
        return failure(m_paths[side], 0, "cannot be written: " + file.errorString());
    return {};
}

} // namespace benchlens
