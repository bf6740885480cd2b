#include "ui/window/measuring.h"

#include "ui/common/controls.h"
#include "ui/measure/measuredialog.h"
#include "ui/window/mainwindow.h"
#include "ui/window/workbench.h"

#include <QStatusBar>

namespace benchlens {
namespace {

void showDialog(MainWindow* window, const MeasurePlan& plan, const QString& title)
{
    auto* dialog = new MeasureDialog(plan, title, window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(dialog, &MeasureDialog::measuringChanged, window->store(), &CatalogueStore::setResting);
    QObject::connect(dialog, &QDialog::finished, window, [window, dialog] {
        if (const auto& measured = dialog->measured())
            window->openMeasured(measured->results, measured->settings);
    });
    dialog->open();
}

/// Plans read files, so they are made in the background.
void prepare(MainWindow* window, const QString& title, const std::function<Result<MeasurePlan>()>& makePlan)
{
    auto* job = new JobRunner(window);
    job->start([makePlan](const Progress&) { return makePlan(); },
               [window, title, job](const Result<MeasurePlan>& plan) {
                   job->deleteLater();
                   if (plan)
                       showDialog(window, *plan, title);
                   else
                       window->report(plan.error());
               });
}

} // namespace

void measureAnew(MainWindow* window)
{
    prepare(window, "Measure", [folder = window->recentFolders().value(0, QDir::currentPath())] {
        MeasurePlan plan{.directory = QDir::currentPath()};
        return plan.completeFrom(folder).map([&] { return plan; });
    });
}

void settleInconclusiveCases(MainWindow* window)
{
    const AnalysisPtr analysis = window->workbench()->currentPage()->analysis();
    for (const Comparison& comparison :
         analysis ? std::span(analysis->comparisons) : std::span<const Comparison>()) {
        if (comparison.count(Verdict::Inconclusive) > 0)
            return prepare(window, "Settle the Inconclusive Cases",
                           [analysis, &comparison] { return planToSettle(comparison, analysis->settings); });
    }
    window->statusBar()->showMessage("No case is inconclusive.", messageMs);
}

} // namespace benchlens
