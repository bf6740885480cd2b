#pragma once

#include "core/model/recording.h"

#include <QWidget>

#include <memory>
#include <span>

namespace benchlens {

/// The lanes of recordings above one time axis, on which each starts its window at zero.
class TimelineView : public QWidget {
    Q_OBJECT

public:
    struct Track {
        QString title;
        int color = 0;
        std::shared_ptr<const Recording> recording;
        TimeSpan window;
    };

    TimelineView();

    void setTracks(std::vector<Track> tracks);
    /// Fades all else. Nothing is lit by an empty list.
    void light(const QStringList& ids);
    /// In nanoseconds from the start of the windows.
    TimeSpan range() const { return m_range; }
    void setRange(TimeSpan range);
    void fit();
    /// The part that is drawn there, or null.
    const Part* partAt(QPoint position) const;

signals:
    /// With an empty id for a click on nothing.
    void partClicked(const QString& id);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    struct Strip {
        const Track* track;
        const Lane* lane;
        std::vector<Activity> lit;
    };
    struct Hit {
        const Part* label = nullptr;
        qint64 length = 0;
    };

    QRectF area() const;
    QRectF rowOf(std::size_t strip) const;
    double nanosecondsPerPixel() const;
    double xOf(qint64 offset) const;
    Hit hitAt(QPoint position) const;
    void zoom(double factor, double x);
    void pan(double pixels);

    QColor colorOf(const Part& label) const;
    void drawActivities(QPainter& painter, std::size_t strip, std::span<const Activity> activities,
                        bool faded) const;
    void drawStrip(QPainter& painter, std::size_t strip) const;
    void drawAxis(QPainter& painter) const;
    void drawLegend(QPainter& painter) const;

    std::vector<Track> m_tracks;
    std::vector<Strip> m_strips;
    QStringList m_classes; ///< Those that occur.
    QStringList m_litIds;
    bool m_isAnyLit = false;
    TimeSpan m_range{0, 1};
    QPoint m_pressed;
    QPoint m_dragged;
};

} // namespace benchlens
