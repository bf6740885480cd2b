#pragma once

#include "app/options.h"
#include "core/judge/analysis.h"
#include "core/model/files.h"
#include "core/report/table.h"
#include "core/select/library.h"

#include <QCommandLineParser>

#include <ostream>

namespace benchlens {

enum ExitCode { Success = 0, RegressionFound = 1, BadInput = 2, Interrupted = 130 };

/// One call of a subcommand: its parsed arguments and its two streams.
class Invocation {
public:
    Invocation(const QCommandLineParser& parser, std::ostream& out, std::ostream& err);

    const QCommandLineParser& parser() const { return m_parser; }
    QStringList positional() const { return m_parser.positionalArguments(); }

    /// --catalogue, else the default.
    QString cataloguePath() const;
    /// From the options of `addReadOptions`.
    Result<ReadOptions> readOptions() const;
    /// From the options of `addSettingsOptions`.
    Result<Settings> settings() const;
    Result<QString> format(const QStringList& allowed) const;

    /// Reads the selection, and reports problems and skipped files on standard error.
    Result<Selection> select(const QString& selection, Use use);
    /// What `select` found beside the runs.
    const Scan& findings() const { return m_findings; }
    /// Compares the selections under `settings()`; the first is the reference.
    Result<AnalysisPtr> analyse(const QStringList& selections, bool withLines = true);

    /// The sides that they give, which need not pair.
    Result<std::vector<Selection>> selectSides(const QStringList& selections);

    /// Shows progress on standard error when that is a terminal.
    const Progress& progress() const { return m_progress; }
    /// A line on standard error.
    void warn(const QString& message) const;
    void warn(const Notes& cautions) const;
    void report(const std::vector<Diagnostic>& problems, const std::vector<Diagnostic>& skipped) const;
    /// Writes the result to --output, atomically, or else to standard output.
    Result<void> write(const QByteArray& result) const;
    Result<void> write(const Pieces& pieces) const;
    Result<void> write(const QJsonObject& json) const;
    /// Writes the table in a format of "table", "csv", "markdown" or "html".
    Result<void> write(const Table& table, const QString& format) const;
    /// Writes tables under their titles, as "table", "markdown" or "html".
    Result<void> writeTables(const QString& title, const std::vector<Table>& tables,
                             const QString& format) const;

private:
    Result<Request> requestFor(const QStringList& selections) const;
    void reportFindings(const Library& library);

    const QCommandLineParser& m_parser;
    std::ostream& m_out;
    std::ostream& m_err;
    Progress m_progress;
    Scan m_findings;
    AnalysisPtr m_analysis; ///< Kept to the end, so that a process can exit without taking it apart.
};

} // namespace benchlens
