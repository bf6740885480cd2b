#pragma once

#include "core/judge/analysis.h"
#include "core/report/modeltables.h"
#include "ui/state/cataloguestore.h"

class QMenu;

namespace benchlens {

/// The model that the graph and model panes both show. It follows the selected network, until the user opens
/// another file.
class ModelSession : public QObject {
    Q_OBJECT

public:
    explicit ModelSession(CatalogueStore* store);

    /// With -1 for the line, the first that has a model.
    void follow(const AnalysisPtr& analysis, int line);
    void showLine(int line) { follow(m_request.analysis, line); }
    /// Shows this file until another network is selected. An empty path goes back to the network's own.
    void open(const QString& path);
    /// Makes this file the model of the selected network.
    void attach(const QString& path);
    /// An empty path ends the comparison.
    void compareWith(const QString& path);
    /// Adds an action for each of the above.
    void fillMenu(QMenu* menu);

    /// Null when there is nothing to show, and `message` says why.
    const ModelStudyPtr& study() const { return m_outcome.study; }
    const QString& message() const { return m_outcome.message; }
    const std::vector<ModelTable>& tables() const { return m_outcome.tables; }
    JobRunner* jobs() { return &m_jobs; }

    struct Request {
        QString cataloguePath;
        AnalysisPtr analysis;
        int line = -1;
        QString opened;
        QString compared;
        bool attachOpened = false;
        /// The network that was selected when the files above were; another one puts them aside.
        QString network;
    };

    struct Outcome {
        ModelStudyPtr study;
        std::vector<ModelTable> tables;
        QString message;
        QString network;
        QStringList candidates;
        std::optional<Diagnostic> problem;
        bool keptChoices = true;
        QDateTime modified; ///< The model file's time, when it was read.
    };

signals:
    void changed();
    void nodeRequested(int node);
    void problemFound(const benchlens::Diagnostic& problem);

private:
    void start();
    void finish(Outcome outcome);

    CatalogueStore* m_store;
    Request m_request;
    Outcome m_outcome;
    JobRunner m_jobs{this};
};

} // namespace benchlens
