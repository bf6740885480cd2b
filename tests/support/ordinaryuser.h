#pragma once

#include <QDirIterator>
#include <QFile>

#ifdef Q_OS_LINUX
#include <unistd.h>
#endif

namespace benchlens::test {

/// While it lives, file permissions bind this process even if it was started by root.
class OrdinaryUser {
public:
    /// The folder and all in it are given to the user.
    explicit OrdinaryUser([[maybe_unused]] const QString& folder)
    {
#ifdef Q_OS_LINUX
        constexpr uid_t nobody = 65534;
        const auto give = [](const QString& path) {
            return lchown(QFile::encodeName(path).constData(), nobody, nobody) == 0;
        };
        m_wasRoot = geteuid() == 0;
        m_active = !m_wasRoot;
        if (m_wasRoot && give(folder)) {
            for (QDirIterator entry(folder, QDir::AllEntries | QDir::NoDotAndDotDot,
                                    QDirIterator::Subdirectories);
                 entry.hasNext();)
                give(entry.next());
            m_active = setresuid(nobody, nobody, 0) == 0;
        }
#endif
    }

    ~OrdinaryUser()
    {
#ifdef Q_OS_LINUX
        if (m_wasRoot && setresuid(0, 0, 0) != 0)
            qFatal("cannot become root again");
#endif
    }
    Q_DISABLE_COPY_MOVE(OrdinaryUser)

    bool isActive() const
    {
        return m_active;
    }

private:
    bool m_wasRoot = false;
    bool m_active = false;
};

} // namespace benchlens::test
