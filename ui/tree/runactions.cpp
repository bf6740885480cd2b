#include "ui/tree/runactions.h"

#include "core/model/units.h"
#include "ui/common/controls.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QInputDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QSet>

namespace benchlens {

namespace {

void correctRuns(QWidget* parent, CatalogueStore* store, const Entries& runs, const QStringList& runIds)
{
    const std::pair<Field, std::optional<QString> RunEdit::*> names[] = {{fields::toolkit, &RunEdit::toolkit},
                                                                         {fields::target, &RunEdit::target},
                                                                         {fields::version, &RunEdit::version},
                                                                         {fields::label, &RunEdit::label}};
    QDialog dialog(parent);
    dialog.setWindowTitle("Correct " + counted(runIds.size(), "Run"));
    dialog.setMinimumWidth(380);
    auto* form = new QFormLayout(&dialog);
    RunEdit edit;
    for (const auto& [key, member] : names) {
        const QString first = key.valueIn(runs.front()->info);
        const bool shared = std::ranges::all_of(
            runs, [&, &name = key](const RunEntry* run) { return name.valueIn(run->info) == first; });
        auto* input = new QLineEdit(shared ? first : QString());
        input->setObjectName(key.name());
        input->setPlaceholderText(shared ? QString() : "Several; left as they are");
        QObject::connect(
            input, &QLineEdit::textChanged, &dialog, [&edit, shared, field = member](const QString& text) {
                edit.*field =
                    text.trimmed().isEmpty() && !shared ? std::nullopt : std::optional(text.trimmed());
            });
        form->addRow('&' + key.title(), input);
    }
    form->addRow(okCancelButtons(&dialog));
    if (dialog.exec() == QDialog::Accepted)
        store->editRuns(runIds, edit);
}

void removeRuns(QWidget* parent, CatalogueStore* store, const QStringList& runIds, const QStringList& suites)
{
    const QString runs = counted(runIds.size(), "run");
    QMessageBox question(QMessageBox::Question, "Remove from the Catalogue",
                         QString("Remove %1 from the catalogue? The source files stay as they are.")
                             .arg(suites.isEmpty() ? runs : listed(suites) + " of " + runs),
                         QMessageBox::Yes | QMessageBox::Cancel, parent);
    question.setTextFormat(Qt::PlainText);
    if (question.exec() != QMessageBox::Yes)
        return;
    std::function<bool(const Case&)> which;
    if (!suites.isEmpty())
        which = [suites](const Case& item) { return suites.contains(item.suite); };
    store->change(
        [runIds, which](Catalogue& catalogue) { return catalogue.remove(runIds, which).map([](qint64) {}); });
}

void declareSameNetwork(QWidget* parent, CatalogueStore* store, const QString& suite)
{
    QSet<QString> others;
    for (const RunEntry& entry : store->tree()->catalogue->runs) {
        for (const SuiteEntry& other : entry.suites)
            others << other.name;
    }
    others.remove(suite);
    QStringList names = others.values();
    std::ranges::sort(names, naturalLess);
    bool accepted = false;
    const QString sameAs =
        QInputDialog::getItem(parent, "Same Network As", "Show and pair this network under the name:", names,
                              0, true, &accepted)
            .trimmed();
    if (accepted && !sameAs.isEmpty())
        store->change([suite, sameAs](Catalogue& catalogue) { return catalogue.aliasSuite(suite, sameAs); });
}

void separateNetworks(CatalogueStore* store, const QString& suite)
{
    store->change([suite](Catalogue& catalogue) -> Result<void> {
        const auto aliases = catalogue.suiteAliases();
        if (!aliases)
            return Failure(aliases.error());
        if (aliases->keys(suite).isEmpty())
            return failure("no other name was declared the same as " + suite);
        for (const QString& name : aliases->keys(suite)) {
            if (auto undone = catalogue.aliasSuite(name, {}); !undone)
                return undone;
        }
        return {};
    });
}

} // namespace

void addRunActions(QMenu* menu, CatalogueStore* store, const std::vector<const RunNode*>& nodes)
{
    QWidget* parent = menu->parentWidget();
    Entries runs;
    QStringList runIds;
    for (const RunNode* node : nodes) {
        runs.insert(runs.end(), node->runs.begin(), node->runs.end());
        runIds << node->runIds();
    }
    runIds.removeDuplicates();
    const QStringList suites = nodes.front()->query.values(fields::suite);

    menu->addAction("Correct &Names…", store, [=] { correctRuns(parent, store, runs, runIds); });
    menu->addAction("Attach &Specs…", store, [=] { attachSpecs(parent, store, runIds); });
    menu->addAction("Enter &Peaks…", store,
                    [=] { enterPeaks(parent, store, runIds, runs.front()->info.specs); });
    if (nodes.size() == 1 && !suites.isEmpty()) {
        menu->addAction("Same Net&work As…", store,
                        [=] { declareSameNetwork(parent, store, suites.front()); });
        menu->addAction("Restore &Original Names", store, [=] { separateNetworks(store, suites.front()); });
    }
    // Suites of different runs cannot be removed in one step without taking more than was selected.
    const auto namesSuite = [](const RunNode* node) { return !node->query.values(fields::suite).isEmpty(); };
    if (nodes.size() == 1 && nodes.front()->field == fields::project)
        return;
    QAction* remove = menu->addAction("Re&move…", store, [=] { removeRuns(parent, store, runIds, suites); });
    remove->setEnabled(nodes.size() == 1 || std::ranges::none_of(nodes, namesSuite));
}

void attachSpecs(QWidget* parent, CatalogueStore* store, const QStringList& runIds)
{
    const QString path =
        QFileDialog::getOpenFileName(parent, "Attach the Output of rocminfo, rocm-smi, nvidia-smi or lscpu");
    if (path.isEmpty())
        return;
    store->change([path, runIds](Catalogue& catalogue) -> Result<void> {
        const auto scan = scanPath(path);
        if (!scan)
            return Failure(scan.error());
        if (scan->captures.empty())
            return failure(path, 0, "holds no machine specs in a known format");
        return catalogue.edit(runIds, {.specs = scan->captures.front().specs});
    });
}

void enterPeaks(QWidget* parent, CatalogueStore* store, const QStringList& runIds, const Specs& known)
{
    constexpr double giga = 1e9;
    QDialog dialog(parent);
    dialog.setWindowTitle("Peak Performance");
    auto* form = new QFormLayout(&dialog);
    RunEdit edit;
    for (const QString& key :
         {spec::peakBandwidth, spec::peakFlopsHalf, spec::peakFlopsSingle, spec::peakFlopsDouble}) {
        auto* input = new QDoubleSpinBox;
        input->setObjectName(key);
        input->setRange(0, 1e8);
        input->setDecimals(1);
        input->setSuffix(" G" + spec::term(key).unit);
        input->setSpecialValueText("Not entered");
        input->setValue(known.number(key).value_or(0) / giga);
        QObject::connect(input, &QDoubleSpinBox::valueChanged, &dialog, [&edit, key](double value) {
            edit.specs.set({key, exactNumber(value * giga)});
        });
        form->addRow(spec::term(key).title, input);
    }
    form->addRow(okCancelButtons(&dialog));
    if (dialog.exec() == QDialog::Accepted)
        store->editRuns(runIds, edit);
}

} // namespace benchlens
