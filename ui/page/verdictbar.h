#pragma once

#include "core/report/headline.h"

#include <QWidget>

namespace benchlens {

/// The shares of the verdicts, as one strip of their colours.
class VerdictBar : public QWidget {
public:
    explicit VerdictBar(std::vector<Headline::Count> counts);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<Headline::Count> m_counts;
};

} // namespace benchlens
