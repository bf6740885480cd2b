#pragma once

#include "core/report/modelstudy.h"

#include <QTextBrowser>

namespace benchlens {

/// Describes a node or a tensor, with links to its neighbours.
class NodeDetails : public QTextBrowser {
    Q_OBJECT

public:
    explicit NodeDetails(QWidget* parent = nullptr);

    /// Indices are those of the study's drawn graph.
    void showNode(const ModelStudy& study, int node);
    void showTensor(const ModelStudy& study, int tensor);

signals:
    void nodeActivated(int node);
};

} // namespace benchlens
