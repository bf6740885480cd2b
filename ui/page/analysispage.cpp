#include "ui/page/analysispage.h"

#include "ui/common/controls.h"
#include "ui/common/progressstrip.h"
#include "ui/page/alongdialog.h"
#include "ui/page/colorbook.h"
#include "ui/page/panedocks.h"
#include "ui/page/renamedialog.h"
#include "ui/page/settingsbar.h"
#include "ui/page/sidesbar.h"
#include "ui/page/summarybar.h"
#include "ui/tables/significancepane.h"
#include "ui/tables/specspane.h"
#include "ui/tree/picking.h"

#include <QBoxLayout>

namespace benchlens {

namespace {

/// The selected case stays selected when the analysis changes around it.
int sameLine(const Analysis* before, int line, const Analysis* after)
{
    if (!after)
        return -1;
    if (after->lines.size() == 1)
        return 0;
    if (!before || line < 0 || before->lines.size() == 1)
        return -1;
    const Line& old = before->lines[line];
    const auto found = std::ranges::find_if(after->lines, [&](const Line& other) {
        return other.label == old.label && other.item->suite == old.item->suite;
    });
    return found == after->lines.end() ? -1 : static_cast<int>(found - after->lines.begin());
}

} // namespace

AnalysisPage::AnalysisPage(CatalogueStore* store, ColorBook* colors, QWidget* parent)
    : QWidget(parent), m_store(store), m_colors(colors), m_sides(new SidesBar), m_settings(new SettingsBar),
      m_summary(new SummaryBar)
{
    const PaneContext context{store->library(), catalogueArguments()};
    std::vector<Pane*> panes = {new SignificancePane, new SpecsPane(store)};
    for (const auto create : {createChartPanes, createLayerPanes, createGraphPanes})
        std::ranges::copy(create(context), std::back_inserter(panes));
    m_docks = new PaneDocks(panes);
    layOut();

    for (Pane* pane : panes) {
        connect(pane, &Pane::problemFound, this, &AnalysisPage::problemFound);
        connect(pane, &Pane::comparisonRequested, this,
                [this](const Query& reference, const Query& candidate) {
                    setRequest({Side{reference, -1}, {Side{candidate, -1}}, {}, m_request.settings});
                });
    }
    connect(m_docks, &PaneDocks::lineChanged, this, [this](int line) {
        if (m_analysis && line >= 0)
            emit suiteSelected(m_analysis->lines[line].item->suite);
    });
    connect(m_sides, &SidesBar::requestEdited, this, &AnalysisPage::setRequest);
    connect(m_sides, &SidesBar::swapRequested, this, &AnalysisPage::swapSides);
    connect(m_sides, &SidesBar::alongRequested, this, &AnalysisPage::compareAlong);
    connect(m_summary, &SummaryBar::requestEdited, this, &AnalysisPage::setRequest);
    connect(m_summary, &SummaryBar::renamesRequested, this, &AnalysisPage::editRenames);
    connect(m_settings, &SettingsBar::settingsEdited, this, [this](const Settings& settings) {
        setRequest({m_request.reference, m_request.candidates, m_request.suites, settings});
    });
    connect(store, &CatalogueStore::contentChanged, this, &AnalysisPage::recompute);
    connect(store, &CatalogueStore::runsEdited, this, [this](const QStringList& runIds, const RunEdit& edit) {
        m_request = Picking(m_request, *m_store->tree()).afterEdit(runIds, edit);
        emit requestChanged();
    });
    connect(&m_jobs, &JobRunner::failed, this, [this](const QString& message) {
        showOutcome({failure(message), {}});
    });
}

void AnalysisPage::layOut()
{
    auto* progress = new ProgressStrip(&m_jobs, "Comparing");
    connect(progress, &ProgressStrip::cancelled, this, [this] {
        showOutcome(
            {failure("the comparison was cancelled. Change a side or a setting to run it again."), {}});
    });
    auto* sides = new QHBoxLayout;
    sides->addWidget(m_sides, 1);
    sides->addWidget(progress);
    auto* header = new QVBoxLayout;
    header->setContentsMargins(8, 5, 4, 5);
    header->setSpacing(5);
    header->addLayout(sides);
    header->addWidget(m_settings);
    header->addWidget(m_summary);
    QVBoxLayout* layout = flushColumn(this);
    layout->addLayout(header);
    layout->addWidget(m_docks, 1);
    m_sides->showRequest(m_request, nullptr);
}

void AnalysisPage::setRequest(Request request)
{
    m_colors->assign(request);
    m_request = std::move(request);
    m_settings->showSettings(m_request.settings);
    m_sides->showRequest(m_request, m_analysis);
    m_summary->setRequest(m_request);
    emit requestChanged();
    recompute();
}

QString AnalysisPage::title() const
{
    QStringList names;
    for (const Side& side : m_request.sides())
        names << sideName(m_request, side, m_analysis.get());
    if (names.size() < 2)
        return names.value(0, "New analysis");
    return names.front() + " vs " +
           (names.size() > 4 ? QString("%1 runs").arg(names.size() - 1) : names.mid(1).join(", "));
}

QStringList AnalysisPage::catalogueArguments() const
{
    return m_store->path() == Catalogue::defaultPath() ? QStringList()
                                                       : QStringList{"--catalogue", m_store->path()};
}

void AnalysisPage::swapSides()
{
    if (!m_request.reference || m_request.candidates.empty())
        return;
    Request request = m_request;
    std::swap(*request.reference, request.candidates.front());
    for (Rename& rename : request.settings.renames)
        std::swap(rename.from, rename.to);
    std::erase_if(request.settings.renames, [](const Rename& rename) { return rename.from.isEmpty(); });
    setRequest(request);
}

void AnalysisPage::compareAlong()
{
    if (!m_request.reference)
        return;
    AlongDialog dialog(m_request, m_store->library(), this);
    if (dialog.exec() == QDialog::Accepted)
        setRequest(dialog.request());
}

void AnalysisPage::editRenames()
{
    RenameDialog dialog(m_request, m_store->library(), this);
    if (dialog.exec() != QDialog::Accepted)
        return;
    Request request = m_request;
    request.settings.renames = dialog.renames();
    setRequest(request);
}

PageState AnalysisPage::state() const
{
    PageState state{m_request, m_docks->dockLayout(), {}};
    for (const Pane* pane : m_docks->panes()) {
        if (const QJsonObject saved = pane->saveState(); !saved.isEmpty())
            state.panes.insert(pane->objectName(), saved);
    }
    return state;
}

void AnalysisPage::restore(const PageState& state)
{
    m_docks->restoreDockLayout(state.dockLayout);
    for (Pane* pane : m_docks->panes()) {
        if (state.panes.contains(pane->objectName()))
            pane->restoreState(state.panes[pane->objectName()].toObject());
    }
    setRequest(state.request);
}

void AnalysisPage::showEvent(QShowEvent* event)
{
    QWidget::showEvent(event);
    if (m_stale)
        recompute();
}

void AnalysisPage::recompute()
{
    m_stale = !isVisible();
    if (m_stale)
        return;
    m_jobs.start(
        [request = m_request, library = m_store->library()](const Progress& progress) {
            Outcome outcome{analyse(request, *library, progress), {}};
            if (outcome.analysis)
                outcome.metrics = metricsOf((*outcome.analysis)->reference);
            return outcome;
        },
        [this](const Outcome& outcome) { showOutcome(outcome); });
}

void AnalysisPage::showOutcome(const Outcome& outcome)
{
    const AnalysisPtr before = std::exchange(m_analysis, outcome.analysis.value_or(nullptr));
    m_sides->showRequest(m_request, m_analysis);
    if (m_analysis) {
        m_settings->setMetrics(outcome.metrics);
        m_summary->showAnalysis(m_analysis);
    } else {
        m_summary->showMessage(outcome.analysis.error().toString());
    }
    m_docks->showAnalysis(m_analysis, sameLine(before.get(), m_docks->line(), m_analysis.get()));
    emit analysisShown();
}

} // namespace benchlens
