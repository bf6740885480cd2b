#include "core/catalogue/runtables.h"

#include "core/catalogue/encoding.h"
#include "core/model/content.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace benchlens::store {

namespace {

/// The codes of files.is_source.
enum FileRole { Companion, Source, Copy };

template <typename Enum>
Enum enumFrom(qint64 value, Enum last)
{
    if (value < 0 || value > static_cast<qint64>(last))
        throw DatabaseError::damaged("a code is out of range");
    return static_cast<Enum>(value);
}

class CaseReader {
public:
    CaseReader(Database& database, const StoredRun& run) : m_database(database), m_run(run)
    {
        // A damaged count must not exhaust the memory.
        constexpr qint64 mostReserved = 1 << 20;
        qint64 count = 0;
        for (const StoredSuite& suite : run.suites)
            count += std::clamp<qint64>(suite.caseCount, 0, mostReserved - count);
        m_cases.reserve(count);
    }

    void read(const StoredSuite& suite, const Progress& progress)
    {
        Rows row = m_database.query(
            "SELECT cases.id, name, suite_family, family, parameters, flops, bytes, message, file, line, "
            "status, "
            "supplementary, layers, metric, independent, samples, n, mean, stddev, median, min, max, "
            "recording "
            "FROM cases LEFT JOIN series ON case_id = cases.id WHERE suite = ? ORDER BY cases.id, series.id",
            suite.id);
        while (row.next() && !progress.cancelled()) {
            if (m_order.empty() || m_order.back().first != row.integer(0)) {
                m_order.emplace_back(row.integer(0), m_cases.size());
                m_cases.push_back(caseFrom(row, suite.name));
            }
            if (!row.isNull(13))
                m_cases.back().series.push_back(seriesFrom(row));
        }
    }

    std::vector<Case> takeInOrder()
    {
        if (std::ranges::is_sorted(m_order))
            return std::move(m_cases);
        std::ranges::sort(m_order);
        std::vector<Case> ordered;
        ordered.reserve(m_cases.size());
        for (const auto& [id, index] : m_order)
            ordered.push_back(std::move(m_cases[index]));
        return ordered;
    }

private:
    Case caseFrom(const Rows& row, const QString& suite) const
    {
        return {.suite = suite,
                .name = row.text(1),
                .suiteFamily = row.text(2),
                .family = row.text(3),
                .parameters = Parameters::fromPacked(row.text(4)),
                .parts = decodeParts(row.blob(12)),
                .recording = decodeRecording(row.blob(22)),
                .flops = row.real(5),
                .bytes = row.real(6),
                .message = row.text(7),
                .file = m_run.files.value(row.integer(8)),
                .line = static_cast<int>(row.integer(9)),
                .status = enumFrom(row.integer(10), Status::Skipped),
                .supplementary = row.integer(11) != 0};
    }

    Series seriesFrom(const Rows& row)
    {
        Series series{.metric = metric(row.integer(13)),
                      .samples = decodeSamples(row.blob(15)),
                      .independent = row.integer(14) != 0};
        if (!row.isNull(16))
            series.summary = Summary{row.integer(16), row.real(17), row.real(18),
                                     row.real(19),    row.real(20), row.real(21)};
        return series;
    }

    Metric metric(qint64 id)
    {
        if (const auto known = m_metrics.constFind(id); known != m_metrics.cend())
            return *known;
        Rows row = m_database.query("SELECT name, unit, better, aliases FROM metrics WHERE id = ?", id);
        if (!row.next())
            throw DatabaseError::damaged("a metric is missing");
        return *m_metrics.insert(id,
                                 Metric(row.text(0), row.text(1), enumFrom(row.integer(2), Better::Unknown),
                                        decodeTexts(row.blob(3))));
    }

    Database& m_database;
    const StoredRun& m_run;
    QHash<qint64, Metric> m_metrics;
    std::vector<Case> m_cases;
    std::vector<std::pair<qint64, std::size_t>> m_order; ///< Each case's id, and its place in m_cases.
};

/// Returns the id before the first of this many that were never used.
qint64 reserveIds(Database& database, qint64 count)
{
    return database.integer("UPDATE state SET last_id = last_id + ?1 RETURNING last_id - ?1", count)
        .value_or(0);
}

class CaseWriter {
public:
    CaseWriter(Database& database, const Run& run, const Fingerprints& fingerprints)
        : m_database(database), m_runId(run.info.id)
    {
        qint64 mostRows = run.info.sources.size() + run.info.copies.size();
        for (const Case& item : run.cases)
            mostRows += 3 + std::ssize(item.series);
        m_lastId = reserveIds(database, mostRows);
        for (const QString& path : run.info.sources)
            addFile(path, Source, fingerprints.value(path));
        for (const QString& path : run.info.copies)
            addFile(path, Copy, fingerprints.value(path));
        QHash<QString, qint64> counts;
        for (const Case& item : run.cases)
            ++counts[item.suite];
        for (const Case& item : run.cases) {
            if (!m_files.contains(item.file))
                addFile(item.file, Companion, {});
            if (!m_suites.contains(item.suite)) {
                m_suites[item.suite] = database.insert("INSERT INTO suites VALUES (?, ?, ?, ?)", ++m_lastId,
                                                       m_runId, item.suite, counts[item.suite]);
            }
        }
    }

    void write(const Case& item)
    {
        const qint64 id = m_database.insert(
            "INSERT INTO cases VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", ++m_lastId,
            m_suites[item.suite], item.name, item.suiteFamily, item.family, item.parameters.packed(),
            item.flops, item.bytes, item.message, m_files[item.file], item.line,
            static_cast<int>(item.status), item.supplementary, encode(item.parts), encode(item.recording));
        for (const Series& series : item.series) {
            const Summary summary = series.summary.orDefault();
            m_database.run("INSERT INTO series VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", ++m_lastId, id,
                           metricId(series.metric), series.independent, encode(series.samples),
                           NullUnless{bool(series.summary), summary.n}, summary.mean, summary.stddev,
                           summary.median, summary.min, summary.max);
        }
    }

private:
    void addFile(const QString& path, FileRole role, const Fingerprint& fingerprint)
    {
        m_files[path] = m_database.insert("INSERT INTO files VALUES (?, ?, ?, ?, ?, ?)", ++m_lastId, m_runId,
                                          path, static_cast<int>(role), fingerprint.size, fingerprint.digest);
    }

    qint64 metricId(const Metric& metric)
    {
        qint64& id = m_metrics[{metric.name(), metric.unit(), metric.better(), metric.aliases()}];
        if (id == 0) {
            // The update changes nothing; it makes a known metric return its id too.
            id = *m_database.integer("INSERT INTO metrics VALUES (NULL, ?, ?, ?, ?) "
                                     "ON CONFLICT DO UPDATE SET name = name RETURNING id",
                                     metric.name(), metric.unit(), static_cast<int>(metric.better()),
                                     encode(metric.aliases()));
        }
        return id;
    }

    Database& m_database;
    QString m_runId;
    qint64 m_lastId = 0;
    QHash<QString, qint64> m_files;
    QHash<QString, qint64> m_suites;
    std::map<std::tuple<QString, QString, Better, QStringList>, qint64> m_metrics;
};

void readFiles(Database& database, StoredRun& run)
{
    Rows row = database.query("SELECT id, path, is_source, size, digest FROM files WHERE run = ? ORDER BY id",
                              run.info.id);
    while (row.next()) {
        const QString path = row.text(1);
        run.files.insert(row.integer(0), path);
        if (row.integer(2) != Companion) {
            (row.integer(2) == Copy ? run.info.copies : run.info.sources) << path;
            run.fingerprints.insert(path, {row.integer(3), row.blob(4).toByteArray()});
        }
    }
}

} // namespace

std::optional<StoredRun> findRun(Database& database, const QString& id)
{
    Rows row = database.query(
        "SELECT key, toolkit, target, version, label, format, date, utc_offset, specs, caveats, revision, "
        "project, folder, settings, content, laid_out, overwritten, round FROM runs WHERE id = ?",
        id);
    if (!row.next())
        return std::nullopt;
    StoredRun run{.info = {.key = row.text(0),
                           .id = id,
                           .project = row.text(11),
                           .folder = row.text(12),
                           .toolkit = row.text(1),
                           .target = row.text(2),
                           .version = row.text(3),
                           .label = row.text(4),
                           .format = row.text(5),
                           .specs = decodeSpecs(row.blob(8)),
                           .settings = Parameters::fromPacked(row.text(13)),
                           .caveats = decodeNotes(row.blob(9)),
                           .content = decodeContent(row.blob(14)),
                           .round = row.text(17),
                           .laidOut = row.integer(15) != 0,
                           .overwritten = row.integer(16)},
                  .revision = row.integer(10)};
    if (!row.isNull(6)) {
        run.info.date = QDateTime::fromMSecsSinceEpoch(row.integer(6), Qt::OffsetFromUTC,
                                                       static_cast<int>(row.integer(7)));
    }
    readFiles(database, run);
    Rows suite = database.query("SELECT id, name, case_count FROM suites WHERE run = ? ORDER BY id", id);
    while (suite.next())
        run.suites.push_back({suite.integer(0), suite.text(1), suite.integer(2)});
    return run;
}

QStringList textsOf(Rows rows)
{
    QStringList texts;
    while (rows.next())
        texts << rows.text(0);
    return texts;
}

std::vector<StoredRun> findRuns(Database& database, const QStringList& ids)
{
    std::vector<StoredRun> runs;
    for (const QString& id : ids) {
        if (auto run = findRun(database, id))
            runs.push_back(std::move(*run));
    }
    return runs;
}

std::vector<Case> readCases(Database& database, const StoredRun& run, const Progress& progress)
{
    CaseReader reader(database, run);
    for (std::size_t index = 0; index < run.suites.size() && !progress.cancelled(); ++index) {
        progress.report(static_cast<double>(index) / static_cast<double>(run.suites.size()), "Loading");
        reader.read(run.suites[index], progress);
    }
    return reader.takeInOrder();
}

void writeInfo(Database& database, const RunInfo& info)
{
    // A random revision differs from every earlier one, even from those of a catalogue that was deleted.
    database.run(
        "INSERT INTO runs VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, random(), ?12, ?13, ?14, "
        "?15, "
        "?16, ?17, ?18) ON CONFLICT DO UPDATE SET (key, toolkit, target, version, label, format, date, "
        "utc_offset, specs, caveats, revision, project, folder, settings, content, laid_out, overwritten, "
        "round) = (?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, random(), ?12, ?13, ?14, ?15, ?16, ?17, ?18)",
        info.id, info.key, info.toolkit, info.target, info.version, info.label, info.format,
        NullUnless{info.date.isValid(), info.date.toMSecsSinceEpoch()}, info.date.offsetFromUtc(),
        encode(info.specs), encode(info.caveats), info.project, info.folder, info.settings.packed(),
        encode(info.content), info.laidOut, info.overwritten, info.round);
}

void addCopies(Database& database, const QString& id, const QStringList& paths,
               const Fingerprints& fingerprints)
{
    for (const QString& path : paths) {
        const Fingerprint fingerprint = fingerprints.value(path);
        database.run("INSERT INTO files SELECT ?5, ?1, ?2, 2, ?3, ?4 WHERE NOT EXISTS (SELECT 1 FROM files "
                     "INDEXED BY files_by_path WHERE path = ?2 AND run = ?1)",
                     id, path, fingerprint.size, fingerprint.digest, reserveIds(database, 1) + 1);
    }
    database.run("UPDATE runs SET revision = random() WHERE id = ?", id);
}

void writeRun(Database& database, const Run& run, const Fingerprints& fingerprints, const Progress& progress)
{
    RunInfo info = run.info;
    info.content = contentOf(run);
    writeInfo(database, info);
    database.run("DELETE FROM suites WHERE run = ?", info.id);
    database.run("DELETE FROM files WHERE run = ?", info.id);

    constexpr std::size_t casesPerReport = 4096;
    CaseWriter writer(database, run, fingerprints);
    for (std::size_t index = 0; index < run.cases.size() && !progress.cancelled(); ++index) {
        if (index % casesPerReport == 0)
            progress.report(static_cast<double>(index) / static_cast<double>(run.cases.size()), "Saving");
        writer.write(run.cases[index]);
    }
}

void deleteRun(Database& database, const QString& id)
{
    database.run("DELETE FROM runs WHERE id = ?", id);
}

} // namespace benchlens::store
