#pragma once

#include "core/report/modelscene.h"

#include <QPixmap>
#include <QWidget>

namespace benchlens {

/// Shows a scene with its legend and an overview map. Dragging pans it, and the wheel zooms.
class GraphView : public QWidget {
    Q_OBJECT

public:
    explicit GraphView(QWidget* parent = nullptr);

    /// Another graph or direction starts at its focus. Otherwise the view stays, with `anchorScope` where it
    /// was.
    void setScene(ModelScene scene, int anchorScope = graph::none);
    /// Shows the text in place of a scene.
    void showMessage(const QString& message);
    /// Null while there is a message.
    const ModelScene* scene() const { return m_scene ? &*m_scene : nullptr; }
    const QString& message() const { return m_message; }

    void select(std::vector<int> nodes);
    const std::vector<int>& selection() const { return m_selection; }
    /// Zooms in too, if its text would be too small to read.
    void centreOn(int node);
    void fit();
    void zoomBy(double factor);

    /// From the scene's coordinates to the widget's.
    QTransform transform() const;

signals:
    /// With `graph::none` for the background.
    void nodeClicked(int node);
    void tensorClicked(int tensor);
    void scopeClicked(int scope);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    enum class Gesture { None, Click, Pan, Map };

    QRectF canvas() const;
    double fittingScale() const;
    void goHome();
    void moveTo(QPointF centre, double scale);
    void zoomAt(QPointF position, double factor);
    /// Empty when the whole scene is in view.
    QRectF mapRect() const;
    QTransform mapTransform() const;
    void paintMap(QPainter& painter);
    graph::Box boxAt(QPointF position) const;
    int tensorAt(QPointF position) const;
    QString toolTipAt(QPointF position) const;

    std::optional<ModelScene> m_scene;
    QString m_message;
    std::vector<int> m_selection;
    QPointF m_centre;
    double m_scale = 1;
    double m_legendHeight = 0;
    bool m_atHome = true; ///< The user has not moved the view, so it follows the widget's size.
    QPixmap m_map;
    Gesture m_gesture = Gesture::None;
    QPointF m_lastPosition;
};

} // namespace benchlens
