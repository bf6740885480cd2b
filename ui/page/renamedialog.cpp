#include "ui/page/renamedialog.h"

#include "core/model/units.h"
#include "core/pair/renamesuggestions.h"
#include "ui/common/controls.h"
#include "ui/common/theme.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QTableWidget>

namespace benchlens {

RenameDialog::RenameDialog(const Request& request, const Fields& inferred,
                           const std::shared_ptr<Library>& library, QWidget* parent)
    : QDialog(parent), m_settings(request.settings), m_table(new QTableWidget(0, 2)),
      m_ignored(new QLineEdit(settingNamed("ignore").values(m_settings).value(0)))
{
    setWindowTitle("Pair Cases");
    resize(560, 340);
    m_table->setAccessibleName("Renames");
    m_table->setHorizontalHeaderLabels({"In the reference's names", "Is now"});
    m_table->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    m_table->verticalHeader()->hide();
    QLabel* hint = mutedLabel("Looking for similar names…");
    hint->setWordWrap(true);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(hint);
    layout->addWidget(m_table);
    m_ignored->setObjectName("ignored");
    m_ignored->setPlaceholderText("Guessed: " + (inferred.empty() ? "none" : namesOf(inferred).join(", ")));
    m_ignored->setToolTip(plainToolTip("Parameters, suite or case, with commas between them; or none."));
    auto* form = new QFormLayout;
    form->addRow("Pair cases that &differ in", m_ignored);
    layout->addLayout(form);
    layout->addWidget(okCancelButtons(this));

    for (const Rename& rename : request.settings.renames)
        insertRow(m_table->rowCount(), rename);
    insertRow(m_table->rowCount(), {});
    connect(m_table, &QTableWidget::cellChanged, this, [this] {
        if (!m_table->item(m_table->rowCount() - 1, 0)->text().isEmpty())
            insertRow(m_table->rowCount(), {});
    });
    m_jobs.start(
        [request, library](const Progress& progress) { return suggestRenames(request, *library, progress); },
        [this, hint](const std::vector<Rename>& suggestions) {
            for (const Rename& rename : suggestions)
                insertRow(m_table->rowCount() - 1, rename);
            hint->setText(counted(std::ssize(suggestions), "suggestion") +
                          ". Untick what is wrong, or type any part of a name in the last row.");
        });
}

Result<Settings> RenameDialog::settings() const
{
    Settings chosen = m_settings;
    chosen.renames.clear();
    chosen.ignored.reset();
    for (int row = 0; row < m_table->rowCount(); ++row) {
        const QTableWidgetItem* from = m_table->item(row, 0);
        if (from->checkState() == Qt::Checked && !from->text().isEmpty())
            chosen.renames.push_back({from->text(), m_table->item(row, 1)->text()});
    }
    const QString ignored = m_ignored->text().trimmed();
    return (ignored.isEmpty() ? Result<void>() : settingNamed("ignore").take(chosen, ignored)).map([&] {
        return chosen;
    });
}

void RenameDialog::insertRow(int row, const Rename& rename)
{
    const QSignalBlocker quiet(m_table);
    auto* from = new QTableWidgetItem(rename.from);
    from->setCheckState(Qt::Checked);
    m_table->insertRow(row);
    m_table->setItem(row, 0, from);
    m_table->setItem(row, 1, new QTableWidgetItem(rename.to));
}

} // namespace benchlens
