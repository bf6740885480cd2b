#pragma once

#include "core/explain/groups.h"

#include <QWidget>

#include <array>

class QComboBox;
class QLabel;
class QLineEdit;
class QMenu;
class QToolButton;

namespace benchlens {

class FlowLayout;

/// The one filter of an analysis as chips, and how its cases and runs are arranged.
class FilterBar : public QWidget {
    Q_OBJECT

public:
    FilterBar();

    void showRequest(const Request& request);
    /// Null when the request failed.
    void showAnalysis(const Analysis* analysis, const std::vector<FieldChoice>& choices);
    void addFilters(const Filters& filters);

signals:
    void requestEdited(const benchlens::Request& request);
    /// The user went down to the cases.
    void left();

private:
    void takeTyped();
    void addChip(const QString& name, const QString& text, const QString& toolTip, const Request& without);
    void fillFieldMenu(QMenu* menu);
    void fillValueMenu(QMenu* menu, const FieldChoice& choice, Filter::Op op);
    void showGrouping();
    void takeGrouping();

    QLineEdit* m_entry;
    FlowLayout* m_chips = nullptr;
    QLabel* m_status;
    QToolButton* m_chained;
    std::array<QComboBox*, 2> m_groups{};
    Request m_request;
    std::vector<FieldChoice> m_choices;
};

} // namespace benchlens
