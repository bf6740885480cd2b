#include "ui/layers/profilechoices.h"

#include "core/report/table.h"
#include "ui/common/controls.h"

#include <QComboBox>
#include <QLabel>

namespace benchlens {

QComboBox* createChoice(const QString& name, const QString& purpose)
{
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setAccessibleName(purpose);
    box->setToolTip(purpose);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(8);
    return box;
}

QLabel* createText(const QString& name)
{
    QLabel* label = plainLabel();
    label->setObjectName(name);

    label->setWordWrap(true);
    return label;
}

void refill(QComboBox* box, const std::vector<std::pair<QString, int>>& items)
{
    const QString previous = box->currentText();
    box->clear();
    for (const auto& [text, value] : items)
        box->addItem(oneLine(text), value);
    box->setCurrentIndex(std::max(0, box->findText(previous)));
    box->setVisible(items.size() > 1);
}

void fillProfileChoices(const AnalysisPtr& analysis, const std::function<bool(const Line&)>& suits,
                        QComboBox* cases, QComboBox* candidates)
{
    std::vector<std::pair<QString, int>> lines;
    std::vector<std::pair<QString, int>> comparisons;
    for (std::size_t index = 0; analysis && index < analysis->lines.size(); ++index) {
        if (suits(analysis->lines[index]))
            lines.emplace_back(analysis->lines[index].label, static_cast<int>(index));
    }
    for (int side = 1; analysis && side < analysis->sideCount(); ++side)
        comparisons.emplace_back("vs " + analysis->side(side).label, side - 1);
    refill(cases, lines);
    refill(candidates, comparisons);
}

std::pair<Measured, Measured> sidesOf(const Line& line, int comparison)
{
    const auto index = static_cast<std::size_t>(comparison);
    if (const Row* row = index < line.rows.size() ? line.rows[index] : nullptr)
        return {row->reference, row->candidate};
    return {line.reference ? *line.reference : Measured(), Measured()};
}

} // namespace benchlens
