#include "ui/tables/problemsview.h"

#include "core/model/units.h"
#include "ui/common/controls.h"
#include "ui/common/sourceviewer.h"
#include "ui/common/tableview.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QLabel>
#include <QToolButton>

namespace benchlens {

ProblemsView::ProblemsView(QWidget* parent) : QWidget(parent), m_view(new TableView)
{
    m_view->setObjectName("problemsTable");
    m_view->setAccessibleName("Problems");
    QToolButton* clear = flatButton("clearProblems", "Clear", "Empty this list.");
    auto* controls = new QHBoxLayout;
    controls->setContentsMargins(6, 0, 2, 0);
    controls->addWidget(
        mutedLabel("Double-click a row to see the file, or to say what a table's columns hold."), 1);
    controls->addWidget(clear);
    controls->addWidget(m_view->createMenuButton());
    QVBoxLayout* layout = flushColumn(this);
    layout->addLayout(controls);
    layout->addWidget(m_view);

    connect(clear, &QToolButton::clicked, this, [this] {
        m_entries.clear();
        showEntries();
    });
    connect(m_view, &TableView::problemFound, this, [this](const Diagnostic& problem) { add({problem}); });
    connect(m_view, &TableView::activated, this, [this](const QModelIndex& index) {
        const Diagnostic problem = m_entries[m_view->tableModel()->tableRow(index.row())].diagnostic;
        if (!problem.question.isEmpty())
            emit mappingRequested(problem.file);
        else if (QFileInfo(problem.file).isFile())
            showSource(this, problem.file, problem.line);
    });
}

bool ProblemsView::add(const std::vector<Diagnostic>& problems, const std::vector<Diagnostic>& skipped)
{
    QSet<QString> known;
    for (const Entry& entry : m_entries)
        known << entry.diagnostic.toString();
    bool anyNew = false;
    for (const auto* list : {&problems, &skipped}) {
        for (const Diagnostic& diagnostic : *list) {
            if (known.contains(diagnostic.toString()))
                continue;
            m_entries.push_back({diagnostic, list == &skipped});
            anyNew = anyNew || list == &problems;
        }
    }
    std::ranges::stable_sort(m_entries, {}, &Entry::skipped);
    showEntries();
    return anyNew;
}

void ProblemsView::forget(const QStringList& paths)
{
    std::erase_if(m_entries, [&](const Entry& entry) {
        const QString file = entry.diagnostic.file + '/';
        return std::ranges::any_of(paths, [&](const QString& path) { return file.startsWith(path + '/'); });
    });
    showEntries();
}

QString ProblemsView::summary() const
{
    const qint64 skipped = std::ranges::count(m_entries, true, &Entry::skipped);
    const qint64 problems = std::ssize(m_entries) - skipped;
    QStringList parts;
    if (problems > 0)
        parts << "⚠ " + counted(problems, "problem");
    if (skipped > 0)
        parts << counted(skipped, "file") + " skipped";
    return parts.join(", ");
}

void ProblemsView::showEntries()
{
    std::vector<std::vector<Cell>> rows;
    rows.reserve(m_entries.size());
    for (const auto& [diagnostic, skipped] : m_entries) {
        const Cell line =
            diagnostic.line > 0 ? Cell{QString::number(diagnostic.line), double(diagnostic.line)} : Cell();
        rows.push_back({{skipped ? "Skipped" : "⚠ Problem"}, {diagnostic.file}, line, {diagnostic.message}});
    }
    m_view->setTable(Table::fromRows(
        "problems", {{"kind", "Kind"}, {"file", "File"}, {"line", "Line", true}, {"message", "Cause"}},
        std::move(rows)));
    emit changed();
}

} // namespace benchlens
