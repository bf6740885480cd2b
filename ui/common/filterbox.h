#pragma once

#include <QLineEdit>

namespace benchlens {

/// Words to look for, in any order and letter case. It waits for a pause in the typing.
class FilterBox : public QLineEdit {
    Q_OBJECT

public:
    FilterBox(const QString& placeholder, QWidget* parent = nullptr);

    QStringList words() const { return text().simplified().split(' ', Qt::SkipEmptyParts); }

signals:
    void wordsChanged();
};

/// Whether each word is in one of the texts.
bool containsAllWords(std::initializer_list<QStringView> texts, const QStringList& words);

} // namespace benchlens
