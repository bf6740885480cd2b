#include "ui/graph/modelsession.h"

#include "core/catalogue/catalogue.h"
#include "core/judge/partcomparison.h"
#include "ui/common/controls.h"

#include <QDir>
#include <QFileDialog>
#include <QMenu>
#include <QSet>

namespace benchlens {

namespace {

using Request = ModelSession::Request;
using Outcome = ModelSession::Outcome;

const QString nothingOpen = "Select a network whose model is known, or choose Model > Open.";

std::vector<graph::Profile> profilesOf(const Analysis& analysis, const Line& line)
{
    std::vector<graph::Profile> profiles;
    for (int side = 0; side < analysis.sideCount(); ++side) {
        if (const Measured* measured = analysis.measured(line, side); measured && hasParts(*measured))
            profiles.push_back({analysis.side(side).label, typicalParts(*measured)});
    }
    return profiles;
}

/// The selected line; or else the first with a model, a profiled one if possible; or else the first.
const Line* lineToShow(const Request& request, const std::vector<ModelFile>& models)
{
    if (!request.analysis || request.analysis->lines.empty())
        return nullptr;
    const auto& lines = request.analysis->lines;
    if (request.line >= 0 && request.line < std::ssize(lines))
        return &lines[request.line];
    QSet<QString> networks;
    for (const ModelFile& model : models)
        networks << model.network.toLower();
    return &*std::ranges::max_element(lines, {}, [&](const Line& line) {
        return std::pair(networks.contains(line.item->suite.toLower()), !line.item->parts.empty());
    });
}

/// One request, worked out off the GUI thread.
class Lookup {
public:
    Lookup(Request request, Outcome previous, Progress progress)
        : m_request(std::move(request)), m_previous(std::move(previous)), m_progress(std::move(progress))
    {
    }

    Outcome run()
    {
        const auto known = Catalogue::open(m_request.cataloguePath, Catalogue::Access::Read)
                               .and_then([](const Catalogue& catalogue) { return catalogue.models(); });
        if (!known)
            m_outcome.problem = known.error();
        const auto models = known.value_or(std::vector<ModelFile>());
        if (const Line* line = lineToShow(m_request, models))
            takeLine(*line, models);
        m_outcome.keptChoices = m_request.network.isEmpty() || m_outcome.network.isEmpty() ||
                                m_request.network == m_outcome.network;
        if (!m_outcome.keptChoices)
            m_request.opened = m_request.compared = QString();

        if (m_request.opened.isEmpty() && m_outcome.candidates.isEmpty()) {
            m_outcome.message =
                m_outcome.network.isEmpty()
                    ? nothingOpen
                    : QString(
                          "No model is known for %1. Choose Model > Attach, or open a folder that holds a "
                          "model of that name.")
                          .arg(m_outcome.network);
        } else if (const auto model = readChosen()) {
            study(*model);
        } else {
            m_outcome.problem = model.error();
            m_outcome.message = model.error().toString();
        }
        return m_outcome;
    }

private:
    void takeLine(const Line& line, const std::vector<ModelFile>& models)
    {
        m_outcome.network = line.item->suite;
        m_resultFile = line.reference && !line.reference->observations.empty()
                           ? line.reference->observations.front().item->file
                           : line.item->file;
        m_profiles = profilesOf(*m_request.analysis, line);
        for (const ModelFile& model : models) {
            if (model.network.compare(m_outcome.network, Qt::CaseInsensitive) == 0)
                m_outcome.candidates << model.path;
        }
        m_outcome.candidates.removeDuplicates();
    }

    /// The graph on screen is kept if its file has not changed, and with it the layout.
    Result<graph::GraphPtr> read(const QString& path) const
    {
        if (m_previous.study && m_previous.study->graph->path == path &&
            m_previous.modified == QFileInfo(path).lastModified())
            return m_previous.study->graph;
        return loadModel(path, m_progress);
    }

    Result<graph::GraphPtr> readChosen() const
    {
        if (!m_request.opened.isEmpty())
            return read(m_request.opened);
        return chooseModel(m_outcome.candidates, m_resultFile, m_profiles,
                           [this](const QString& path) { return read(path); });
    }

    void study(const graph::GraphPtr& model)
    {
        // A file that the user opened may have nothing to do with the results.
        if (!m_request.opened.isEmpty() && !m_request.attachOpened &&
            attributedShare(*model, m_profiles) == 0)
            m_profiles.clear();
        graph::GraphPtr other;
        if (!m_request.compared.isEmpty()) {
            if (const auto loaded = loadModel(m_request.compared, m_progress))
                other = *loaded;
            else
                m_outcome.problem = loaded.error();
        }
        m_outcome.modified = QFileInfo(model->path).lastModified();
        m_outcome.study = studyModel(model, m_profiles, other);
        m_outcome.tables = modelTables(*m_outcome.study);
    }

    Request m_request;
    Outcome m_previous;
    Progress m_progress;
    Outcome m_outcome;
    QString m_resultFile;
    std::vector<graph::Profile> m_profiles;
};

} // namespace

ModelSession::ModelSession(CatalogueStore* store)
    : m_store(store), m_request{store->path()}, m_outcome{.message = nothingOpen}
{
    connect(&m_jobs, &JobRunner::failed, this,
            [this](const QString& message) { finish({.message = message}); });
}

void ModelSession::follow(const AnalysisPtr& analysis, int line)
{
    if (analysis == m_request.analysis && line == m_request.line)
        return;
    m_request.analysis = analysis;
    m_request.line = line;
    start();
}

void ModelSession::open(const QString& path)
{
    m_request.opened = path;
    m_request.attachOpened = false;
    m_request.compared.clear();
    m_request.network.clear();
    start();
}

void ModelSession::attach(const QString& path)
{
    m_request.attachOpened = true;
    m_request.opened = path;
    start();
}

void ModelSession::compareWith(const QString& path)
{
    m_request.compared = path;
    start();
}

void ModelSession::fillMenu(QMenu* menu)
{
    const QString shown = study() ? study()->graph->path : QString();
    const auto addChooser = [&](const QString& text, const QString& title,
                                void (ModelSession::*use)(const QString&)) {
        return menu->addAction(text, this, [=, this] {
            const QString path = QFileDialog::getOpenFileName(
                menu->parentWidget(), title, QFileInfo(shown).path(),
                "Models (*.onnx *.xml *.tflite *.pb *.pbtxt *.meta *.fb *.sdnb *.json);;All files (*)");
            if (!path.isEmpty())
                (this->*use)(path);
        });
    };
    addChooser("&Open…", "Open a model", &ModelSession::open);
    addChooser(m_outcome.network.isEmpty() ? "&Attach…"
                                           : "&Attach to " + withoutMnemonic(m_outcome.network) + "…",
               "Attach a model", &ModelSession::attach)
        ->setEnabled(!m_outcome.network.isEmpty());
    addChooser("&Compare With…", "Compare with another model", &ModelSession::compareWith)
        ->setEnabled(study() != nullptr);
    if (!m_request.compared.isEmpty())
        menu->addAction("&Stop Comparing", this, [this] { compareWith({}); });
    if (!m_request.opened.isEmpty())
        menu->addAction("C&lose", this, [this] { open({}); });
    if (m_outcome.candidates.size() < 2)
        return;
    menu->addSeparator();
    for (const QString& path : std::as_const(m_outcome.candidates)) {
        QAction* action =
            menu->addAction(withoutMnemonic(path.section('/', -2)), this, [this, path] { open(path); });
        action->setCheckable(true);
        action->setChecked(path == shown);
    }
}

void ModelSession::start()
{
    m_jobs.start([request = m_request, previous = m_outcome](
                     const Progress& progress) { return Lookup(request, previous, progress).run(); },
                 [this](Outcome outcome) { finish(std::move(outcome)); });
}

void ModelSession::finish(Outcome outcome)
{
    m_outcome = std::move(outcome);
    if (std::exchange(m_request.attachOpened, false) && m_outcome.keptChoices && study()) {
        const ModelFile model{m_outcome.network, study()->graph->path};
        m_store->change(
            "Attach a Model", [model](Catalogue& catalogue) { return catalogue.attachModel(model); }, this,
            [this] { open({}); });
    }
    if (!m_outcome.keptChoices)
        m_request.opened.clear();
    if (!study() || !study()->other)
        m_request.compared.clear();
    m_request.network = m_outcome.network;
    if (m_outcome.problem)
        emit problemFound(*m_outcome.problem);
    emit changed();
}

} // namespace benchlens
