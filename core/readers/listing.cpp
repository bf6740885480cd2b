#include "core/readers/listing.h"

#include "core/model/files.h"
#include "core/model/limits.h"

#include <QDir>
#include <QSet>

#include <deque>

namespace benchlens {

namespace {

/// Version control and editors keep their own files beside results; pytest-benchmark hides real ones.
bool isHousekeeping(const QString& name)
{
    return name.startsWith('.') && name != u".benchmarks";
}

QString withSlash(const QString& folder)
{
    return folder.endsWith('/') ? folder : folder + '/';
}

class Walk {
public:
    explicit Walk(Listing& listing)
        : m_listing(listing), m_realRoot(withSlash(QDir(listing.root).canonicalPath()))
    {
    }

    void run(const Progress& progress)
    {
        m_folders.emplace_back(m_listing.root, 0);
        while (!m_folders.empty() && !progress.cancelled()) {
            const auto [folder, depth] = m_folders.front();
            m_folders.pop_front();
            enter(folder, depth);
        }
    }

private:
    void skip(const QString& path, const QString& reason) { m_listing.skipped.push_back({path, 0, reason}); }

    /// Whether this is the first path that leads to the file or folder.
    bool claim(const QFileInfo& info)
    {
        const QString real = info.canonicalFilePath();
        const bool isNew = !m_seen.contains(real);
        m_seen.insert(real);
        return isNew;
    }

    void enter(const QString& path, int depth)
    {
        const QDir folder(path);
        if (!claim(QFileInfo(path)))
            return skip(path, "a link to a folder that is read already");
        if (depth > 0 && m_realRoot.startsWith(withSlash(folder.canonicalPath())))
            return skip(path, "a link to a folder above the opened one");
        if (depth > limits::nesting)
            return skip(path, "deeper than the limit of 256 levels of nesting");
        if (!folder.isReadable())
            return skip(path, "the folder cannot be read: permission denied");
        const auto all = QDir::AllEntries | QDir::System | QDir::Hidden | QDir::NoDotAndDotDot;
        for (const QFileInfo& entry : folder.entryInfoList(all, QDir::Name))
            visit(entry, depth);
    }

    void visit(const QFileInfo& entry, int depth)
    {
        const QString path = entry.filePath();
        if (isHousekeeping(entry.fileName()))
            skip(path, "hidden");
        else if (entry.isDir() && entry.isSymLink())
            m_folders.emplace_back(path, depth + 1); // Last, so that real folders keep their own names.
        else if (entry.isDir())
            m_folders.emplace_front(path, depth + 1);
        else if (!entry.isFile())
            skip(path, entry.exists() ? "not a regular file" : "a broken link");
        else if (entry.isSymLink() && leadsInside(entry))
            skip(path, "a link to a file that is read already");
        else
            m_listing.files << path;
    }

    bool leadsInside(const QFileInfo& link) const
    {
        const QString real = link.canonicalFilePath();
        return real.startsWith(m_realRoot) && !real.sliced(m_realRoot.size() - 1).contains("/.");
    }

    Listing& m_listing;
    const QString m_realRoot;
    std::deque<std::pair<QString, int>> m_folders;
    QSet<QString> m_seen;
};

} // namespace

QString Listing::below(const QString& file) const
{
    return file.mid(root.size() + (root.endsWith('/') ? 0 : 1));
}

QString Listing::folderOf(const QStringList& paths) const
{
    return paths.size() == 1 ? below(paths.front()).section('/', 0, -2) : below(commonPath(paths));
}

Result<Listing> listFiles(const QString& path, const Progress& progress)
{
    const QFileInfo info(path);
    if (!info.exists())
        return failure(path, 0, "no such file or folder");
    const QString absolute = absolutePath(path);
    if (!info.isDir())
        return Listing{QFileInfo(absolute).path(), {absolute}, {}};
    Listing listing{absolute, {}, {}};
    Walk(listing).run(progress);
    std::ranges::sort(listing.files, naturalLess);
    return listing;
}

} // namespace benchlens
