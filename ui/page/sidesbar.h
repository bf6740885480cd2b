#pragma once

#include "core/judge/analysis.h"

#include <QWidget>

namespace benchlens {

class FlowLayout;

/// The reference and the compared runs as chips in their colours, with swap.
class SidesBar : public QWidget {
    Q_OBJECT

public:
    explicit SidesBar(QWidget* parent = nullptr);

    /// The analysis supplies short names; it may be null, or of an earlier request.
    void showRequest(const Request& request, const AnalysisPtr& analysis);

signals:
    void requestEdited(const benchlens::Request& request);
    void swapRequested();
    void alongRequested();

protected:
    void changeEvent(QEvent* event) override;

private:
    /// Side 0 is the reference.
    void addChip(const Side& side, int index, const QString& name);
    void fillChipMenu(QMenu* menu, int index);
    void editSelection(int index);
    void change(const std::function<void(Request&)>& edit);

    FlowLayout* m_layout;
    Request m_request;
    AnalysisPtr m_analysis;
};

/// The side's name in the analysis, or else the last value of its query.
QString sideName(const Request& request, const Side& side, const Analysis* analysis);

} // namespace benchlens
