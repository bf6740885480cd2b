#pragma once

#include "core/explain/findings.h"

#include <QTextBrowser>

namespace benchlens {

/// The findings of all comparisons as links, regressions first.
class FindingsList : public QTextBrowser {
    Q_OBJECT

public:
    FindingsList();

    /// One explanation for each comparison.
    void showFindings(const Analysis& analysis, const std::vector<Explanation>& explanations);

signals:
    void filtersPicked(const benchlens::Filters& filters);

private:
    std::vector<Filters> m_links;
};

} // namespace benchlens
