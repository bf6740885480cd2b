#pragma once

#include "ui/common/pane.h"
#include "ui/graph/modelsession.h"

class QMenu;
class QToolButton;

namespace benchlens {

/// A pane that shows a model session, and makes it follow the analysis.
class SessionPane : public Pane {
public:
    void showAnalysis(const AnalysisPtr& analysis) override { m_session->follow(analysis, -1); }
    void showLine(int line) override { m_session->showLine(line); }

protected:
    SessionPane(const QString& id, const QString& title, std::shared_ptr<ModelSession> session)
        : Pane(id, title), m_session(std::move(session))
    {
    }

    ModelSession& session() const { return *m_session; }
    /// A button whose menu is filled anew each time it opens.
    static QToolButton* menuButton(const QString& name, const QString& text, const QString& toolTip,
                                   const std::function<void(QMenu*)>& fill);

private:
    std::shared_ptr<ModelSession> m_session;
};

} // namespace benchlens
