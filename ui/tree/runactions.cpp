#include "ui/tree/runactions.h"

#include "core/model/units.h"
#include "core/select/cataloguematch.h"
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
        store->editRuns(dialog.windowTitle(), runIds, edit);
}

void writeNote(QWidget* parent, CatalogueStore* store, const Entries& runs, const QStringList& runIds)
{
    if (const auto memo = askText(parent, "Note on " + counted(runIds.size(), "Run"),
                                  "It appears in charts and reports.", runs.front()->info.memo))
        store->editRuns("Write a Note", runIds, {.memo = memo});
}

void removeRuns(QWidget* parent, CatalogueStore* store, const Entries& runs, const QStringList& runIds,
                const QStringList& suites)
{
    constexpr qsizetype mostNamed = 8;
    QStringList names;
    for (const RunEntry* run : runs)
        names << runTitle(run->info);
    names.removeDuplicates();
    const QString what =
        (suites.isEmpty() ? QString() : listed(suites) + " of ") + counted(runIds.size(), "run");
    const QString more =
        names.size() > mostNamed ? QString("\nand %1 more").arg(names.size() - mostNamed) : QString();
    if (!confirm(parent, "Remove from the Catalogue",
                 "Remove " + what + " from the catalogue?\n\n" + names.mid(0, mostNamed).join('\n') + more +
                     "\n\nThe source files stay as they are, and Undo brings it back."))
        return;
    std::function<bool(const Case&)> which;
    if (!suites.isEmpty())
        which = [suites](const Case& item) { return suites.contains(item.suite); };
    store->change("Remove " + what, [runIds, which](Catalogue& catalogue) {
        return catalogue.remove(runIds, which).map([](qint64) {});
    });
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
        store->change("Declare Networks the Same",
                      [suite, sameAs](Catalogue& catalogue) { return catalogue.aliasSuite(suite, sameAs); });
}

void separateNetworks(CatalogueStore* store, const QString& suite)
{
    store->change("Restore Original Names", [suite](Catalogue& catalogue) -> Result<void> {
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
    menu->addAction("Write a No&te…", store, [=] { writeNote(parent, store, runs, runIds); });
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
    QAction* remove =
        menu->addAction("Re&move…", store, [=] { removeRuns(parent, store, runs, runIds, suites); });
    remove->setEnabled(nodes.size() == 1 || std::ranges::none_of(nodes, namesSuite));
}

void attachSpecs(QWidget* parent, CatalogueStore* store, const QStringList& runIds)
{
    const QString path =
        QFileDialog::getOpenFileName(parent, "Attach the Output of rocminfo, rocm-smi, nvidia-smi or lscpu");
    if (path.isEmpty())
        return;
    store->change("Attach Specs", [path, runIds](Catalogue& catalogue) -> Result<void> {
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
        store->editRuns(dialog.windowTitle(), runIds, edit);
}

} // namespace benchlens
