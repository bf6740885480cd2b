#pragma once

#include "core/model/diagnostic.h"
#include "core/model/progress.h"
#include "core/readers/readoptions.h"

#include <QStringList>

#include <string_view>

namespace benchlens {

/// One file as readers see it, expanded if it is compressed with gzip. Only its head is in memory until it is
/// recognised.
class Source {
public:
    static constexpr qint64 headBytes = qint64(256) << 10;
    /// This many readable bytes follow `head()` and `text()`, as the JSON parser needs.
    static constexpr qint64 padding = 64;

    /// `root` is the opened folder, or the folder of a file opened alone.
    static Result<Source> open(const QString& path, const QString& root, const ReadOptions& options = {},
                               const Progress& progress = {});
    /// A whole file from memory.
    static Source fromBytes(const QString& path, QByteArray bytes, const ReadOptions& options = {});

    const QString& path() const { return m_path; }
    const QString& root() const { return m_root; }
    /// As stored.
    qint64 size() const { return m_size; }
    /// Whether `text()` is all of it.
    bool isWhole() const { return m_whole; }
    bool isOnDisk() const { return m_onDisk; }
    const ReadOptions& options() const { return m_options; }
    const Progress& progress() const { return m_progress; }

    /// The start of the file as UTF-8; it may stop in the middle of a line. Binary files come unchanged.
    std::string_view head() const;
    bool isBinary() const { return head().substr(0, 1024).find('\0') != std::string_view::npos; }
    /// The whole file as UTF-8, once `load` has succeeded.
    std::string_view text() const;
    Result<void> load();
    /// Loads it only if its bytes are not UTF-8 as they stand.
    Result<void> prepareStreaming();

    /// Reads a file that a folder convention ties to this one, such as the specs.txt above a version folder.
    Result<Source> openCompanion(const QString& path);
    /// The bytes of a file that this one names, relative to its folder. Refuses one outside the opened
    /// folder.
    Result<QByteArray> readNamedFile(const QString& name);
    /// The files asked for through the two functions above.
    const QStringList& companions() const { return m_companions; }

    Diagnostic problem(int line, const QString& message) const { return {m_path, line, message}; }
    Failure fail(int line, const QString& message) const { return Failure(problem(line, message)); }

private:
    Result<void> readHead();
    void setBytes(QByteArray bytes);

    QString m_path;
    QString m_root;
    qint64 m_size = 0;
    QByteArray m_text;
    bool m_whole = false;
    bool m_onDisk = true;
    bool m_converted = false;
    ReadOptions m_options;
    Progress m_progress;
    QStringList m_companions;
};

} // namespace benchlens
