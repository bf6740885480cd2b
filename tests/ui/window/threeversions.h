#pragma once

#include "tests/support/checks.h"
#include "tests/support/gbenchfiles.h"
#include "tests/ui/window/windowdriver.h"

#include <QClipboard>
#include <QTemporaryDir>

namespace benchlens::test {

/// A window on three versions, each twice as slow at sorting as the one before. It starts with v2 against v3.
class ThreeVersions {
protected:
    static QString version(int number) { return "results > gbench > default > v" + QString::number(number); }
    static QString clipboard() { return QApplication::clipboard()->text(); }
    QString path(const QString& name) const { return m_folder->filePath(name); }

    void setUp()
    {
        m_folder.emplace();
        for (int number = 1; number <= 3; ++number)
            writeGbench(path(QString("results/v%1/r.json").arg(number)), {{"sort/8", 100.0 * (1 << number)},
                                                                          {"sort/64", 900.0 * (1 << number)},
                                                                          {"scan/8", 10.0 + number * 1e-3}});
        restart().open(path("results"));
    }

    WindowDriver& restart(const QString& catalogue = "catalogue")
    {
        if (m_ui)
            m_ui->window.close();
        m_ui.reset();
        return m_ui.emplace(path(catalogue));
    }

    void correct(const QString& item, const QString& field, const QString& value)
    {
        m_ui->click(item);
        m_ui->answer<QDialog>([=](QDialog* dialog) {
            dialog->findChild<QLineEdit*>(field)->setText(value);
            dialog->accept();
        });
        m_ui->chooseInTreeMenu("Correct Names");
    }

    bool waitForFile(const QString& name) const
    {
        return QTest::qWaitFor([&] { return QFileInfo::exists(path(name)); }, patienceMs);
    }

    std::optional<QTemporaryDir> m_folder;
    std::optional<WindowDriver> m_ui;
};

} // namespace benchlens::test
