#include "ui/common/filterbox.h"

#include <QTimer>

#include <algorithm>

namespace benchlens {

FilterBox::FilterBox(const QString& placeholder, QWidget* parent) : QLineEdit(parent)
{
    constexpr int pauseMs = 200;
    setPlaceholderText(placeholder);
    setAccessibleName(placeholder);
    setClearButtonEnabled(true);
    auto* pause = new QTimer(this);
    pause->setSingleShot(true);
    pause->setInterval(pauseMs);
    connect(this, &QLineEdit::textChanged, pause, qOverload<>(&QTimer::start));
    connect(pause, &QTimer::timeout, this, &FilterBox::wordsChanged);
    connect(this, &QLineEdit::returnPressed, this, [this, pause] {
        pause->stop();
        emit wordsChanged();
    });
}

bool containsAllWords(std::initializer_list<QStringView> texts, const QStringList& words)
{
    return std::ranges::all_of(words, [&](const QString& word) {
        return std::ranges::any_of(
            texts, [&](QStringView text) { return text.contains(word, Qt::CaseInsensitive); });
    });
}

} // namespace benchlens
