#pragma once

#include "core/judge/analysis.h"

class QComboBox;
class QLabel;

/// What the panes of one profiled case have in common.
namespace benchlens {

QComboBox* createChoice(const QString& name, const QString& purpose);
QLabel* createText(const QString& name);

/// Keeps the choice where the new items still have it, and hides a box that offers no choice.
void refill(QComboBox* box, const std::vector<std::pair<QString, int>>& items);
/// The items hold the index of a line, and of a comparison.
void fillProfileChoices(const AnalysisPtr& analysis, const std::function<bool(const Line&)>& suits,
                        QComboBox* cases, QComboBox* candidates);

/// Unlike `Analysis::measured`, this takes the reference from the chosen comparison, and keeps a side whose
/// parts are all it has.
std::pair<Measured, Measured> sidesOf(const Line& line, int comparison);

} // namespace benchlens
