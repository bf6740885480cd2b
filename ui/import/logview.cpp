#include "ui/import/logview.h"

#include <QFontDatabase>

namespace benchlens {

LogView::LogView(QWidget* parent) : QPlainTextEdit(parent)
{
    setObjectName("log");
    setAccessibleName("The log; press Space on a number to mark it");
    setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    setLineWrapMode(NoWrap);
    setReadOnly(true);
    setTabChangesFocus(true);
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
}

void LogView::showLog(const QString& log, const std::vector<std::pair<qsizetype, qsizetype>>& taken)
{
    if (std::exchange(m_log, log) != log)
        setPlainText(QString(log).replace('\r', ' '));
    QColor tint = palette().color(QPalette::Link);
    tint.setAlphaF(0.25F);
    QList<QTextEdit::ExtraSelection> highlights;
    for (const auto& [start, end] : taken) {
        QTextEdit::ExtraSelection& highlight = highlights.emplace_back();
        highlight.cursor = QTextCursor(document());
        highlight.cursor.setPosition(static_cast<int>(start));
        highlight.cursor.setPosition(static_cast<int>(end), QTextCursor::KeepAnchor);
        highlight.format.setBackground(tint);
    }
    setExtraSelections(highlights);
}

void LogView::mouseReleaseEvent(QMouseEvent* event)
{
    QPlainTextEdit::mouseReleaseEvent(event);
    if (event->button() == Qt::LeftButton)
        emit marked((textCursor().selectionStart() + textCursor().selectionEnd()) / 2);
}

void LogView::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Space)
        emit marked(textCursor().position());
    else
        QPlainTextEdit::keyPressEvent(event);
}

} // namespace benchlens
