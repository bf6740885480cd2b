#pragma once

#include <QPlainTextEdit>

namespace benchlens {

/// The start of a log, in which a click marks a number.
class LogView : public QPlainTextEdit {
    Q_OBJECT

public:
    explicit LogView(QWidget* parent = nullptr);

    /// Highlights what each of the pattern's groups takes.
    void showLog(const QString& log, const std::vector<std::pair<qsizetype, qsizetype>>& taken);

signals:
    /// By a click, or the space bar. The position is in the log as it was given.
    void marked(qsizetype position);

protected:
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QString m_log;
};

} // namespace benchlens
