#include "ui/charts/chartpane.h"

#include "ui/charts/chartview.h"
#include "ui/charts/controlrow.h"
#include "ui/common/controls.h"
#include "ui/common/jobrunner.h"
#include "ui/common/savedialog.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QInputDialog>
#include <QJsonArray>
#include <QMenu>
#include <QSpinBox>

namespace benchlens {

namespace {

QString sizeText(QSize size)
{
    return QString("%1x%2").arg(size.width()).arg(size.height());
}

} // namespace

ChartPane::ChartPane(const QString& id, const QString& title)
    : Pane(id, title), m_doubleResolution(new QAction("&Double Resolution", this))
{
    m_doubleResolution->setObjectName("doubleResolution");
    m_doubleResolution->setCheckable(true);
    m_doubleResolution->setChecked(true);
    addExportActions();
}

void ChartPane::addExportActions()
{
    const auto add = [this](const QString& id, const QString& text, const std::function<void()>& work) {
        auto* action = new QAction(text, this);
        action->setObjectName(id);
        action->setEnabled(false);
        connect(action, &QAction::triggered, this, work);
        m_exportActions << action;
    };
    for (const QString& format : chartFormats()) {
        add("export" + format.left(1).toUpper() + format.mid(1), "Export " + format.toUpper() + "...",
            [this, format] { exportAs(format); });
    }
    add("copyChart", "&Copy Chart", [this] {
        if (const auto options = exportOptions())
            QApplication::clipboard()->setImage(chartImage(view().plot(), *options));
    });
}

QJsonObject ChartPane::saveState() const
{
    QJsonObject chosen;
    for (auto choice = m_choices.begin(); choice != m_choices.end(); ++choice)
        chosen[choice.key()] = QJsonArray::fromStringList(choice.value());
    return {{"choices", chosen},
            {"image_size", sizeText(m_imageSize)},
            {"title", m_lettering.title},
            {"font_size", m_lettering.textSize},
            {"double_resolution", m_doubleResolution->isChecked()}};
}

void ChartPane::restoreState(const QJsonObject& state)
{
    m_choices.clear();
    const QJsonObject chosen = state["choices"].toObject();
    for (auto choice = chosen.begin(); choice != chosen.end(); ++choice)
        m_choices[choice.key()] = choice->toVariant().toStringList();
    m_imageSize = parseChartSize(state["image_size"].toString()).value_or(ExportOptions().size);
    m_lettering.title = state["title"].toString();
    m_lettering.textSize = std::clamp(state["font_size"].toInt(), 0, largestText);
    m_doubleResolution->setChecked(state["double_resolution"].toBool(true));
    if (m_view)
        redraw();
}

void ChartPane::showFigure(Figure figure)
{
    view().setPlot(std::make_shared<const Plot>(std::move(figure.plot)));
    m_controls->setControls(figure.controls);
    const bool drawn = !m_view->plot()->isEmpty();
    m_controls->setVisible(drawn || !figure.controls.empty());
    for (QAction* action : std::as_const(m_exportActions))
        action->setEnabled(drawn);
}

ChartView& ChartPane::view()
{
    if (!m_view)
        makeWidgets();
    return *m_view;
}

void ChartPane::showEvent(QShowEvent* /*event*/)
{
    if (!m_view)
        redraw();
}

void ChartPane::makeWidgets()
{
    m_controls = new ControlRow(this);
    m_view = new ChartView(this);
    QVBoxLayout* layout = flushColumn(this);
    layout->addWidget(m_controls);
    layout->addWidget(m_view, 1);
    m_view->show();
    setFocusProxy(m_view);

    QMenu* menu = m_controls->menu();
    menu->addAction("Zoom &In\t+", this, [this] { m_view->zoomBy(2); })->setObjectName("zoomIn");
    menu->addAction("Reset &Zoom\t0", m_view, &ChartView::resetZoom)->setObjectName("resetZoom");
    menu->addAction("&Reset Choices", this,
                    [this] {
                        m_choices.clear();
                        redraw();
                    })
        ->setObjectName("resetChoices");
    menu->addSeparator();
    menu->addActions(m_exportActions);
    menu->addAction("&Title and Font Size...", this, &ChartPane::askLettering)->setObjectName("lettering");
    addSizeMenu(*menu);

    m_view->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_view, &QWidget::customContextMenuRequested, this,
            [this, menu](QPoint position) { menu->popup(m_view->mapToGlobal(position)); });
    connect(m_view, &ChartView::pointPicked, this, &ChartPane::pick);
    const auto take = [this](const QString& key, const QStringList& values) {
        choose(m_choices, key, values);
        redraw();
    };
    connect(m_controls, &ControlRow::chosen, this, take);
    connect(m_view, &ChartView::guideMoved, this, take);
}

void ChartPane::addSizeMenu(QMenu& menu)
{
    QMenu* sizes = menu.addMenu("Image &Size");
    for (const QSize size : {QSize(800, 450), ExportOptions().size, QSize(1200, 1200), QSize(1920, 1080)}) {
        QAction* action = sizes->addAction(sizeText(size), this, [this, size] { m_imageSize = size; });
        action->setObjectName("size" + sizeText(size));
        action->setCheckable(true);
        connect(sizes, &QMenu::aboutToShow, action,
                [this, action, size] { action->setChecked(size == m_imageSize); });
    }
    sizes->addAction("&Other...", this, &ChartPane::askImageSize)->setObjectName("otherSize");
    sizes->addSeparator();
    sizes->addAction(m_doubleResolution);
}

void ChartPane::askImageSize()
{
    bool accepted = false;
    const QString text =
        QInputDialog::getText(this, "Image Size", "Width x height, in pixels:", QLineEdit::Normal,
                              sizeText(m_imageSize), &accepted);
    if (const Result<QSize> size = parseChartSize(text))
        m_imageSize = *size;
    else if (accepted)
        emit problemFound(size.error());
}

void ChartPane::askLettering()
{
    QDialog dialog(this);
    dialog.setWindowTitle("In Exports and Reports");
    dialog.setMinimumWidth(440);
    auto* title = new QLineEdit(m_lettering.title);
    title->setPlaceholderText(view().plot()->title);
    auto* size = new QSpinBox;
    size->setRange(smallestText - 1, largestText);
    size->setSpecialValueText("By the image's width");
    size->setSuffix(" px");
    size->setValue(m_lettering.textSize);
    auto* form = new QFormLayout(&dialog);
    form->addRow("&Title", title);
    form->addRow("&Font size", size);
    form->addRow(okCancelButtons(&dialog));
    if (dialog.exec() != QDialog::Accepted)
        return;
    m_lettering.title = title->text().trimmed();
    m_lettering.textSize = size->value() < smallestText ? 0 : size->value();
}

PlotPtr ChartPane::plot() const
{
    return m_view ? m_view->plot() : nullptr;
}

ViewState ChartPane::exportState() const
{
    ViewState state = m_lettering;
    if (m_view) {
        state.hidden = m_view->state().hidden;
        state.zoom = m_view->state().zoom;
    }
    return state;
}

std::optional<ExportOptions> ChartPane::exportOptions()
{
    constexpr int tallest = 8000;
    ExportOptions options{m_imageSize, m_doubleResolution->isChecked() ? 2 : 1, palette(), exportState()};
    const PlotPtr shown = view().plot();
    options.size = sizeForAllRows(shown, options, tallest);
    options.state.firstRow = view().state().firstRow;
    const PlotPicture picture(shown, options.state, options.size, options.palette, PlotPicture::Use::Export);
    const auto [held, all] = shown->panels.isEmpty()
                                 ? std::pair(picture.rowsInView(), shown->y.names.size())
                                 : std::pair(picture.panelsInView(), shown->panels.size());
    if (held < all &&
        !confirm(this, "Export a Part",
                 QString("The image can hold only %1 of the %2 %3; CSV holds them all. Export those?")
                     .arg(held)
                     .arg(all)
                     .arg(shown->panels.isEmpty() ? "rows" : "groups")))
        return std::nullopt;
    return options;
}

void ChartPane::exportAs(const QString& format)
{
    const auto options = format == u"csv" ? ExportOptions() : exportOptions();
    if (!options)
        return;
    const QString path = askSavePath(this, "Export " + windowTitle(), objectName() + '.' + format,
                                     QString("%1 (*.%2)").arg(format.toUpper(), format));
    if (path.isEmpty())
        return;
    // A runner of its own, so that the next export does not cancel it.
    auto* jobs = new JobRunner(this);
    jobs->start(
        [path, save = chartSaver(view().plot(), format, *options)](const Progress&) { return save(path); },
        [this, jobs](const Result<void>& saved) {
            jobs->deleteLater();
            if (!saved)
                emit problemFound(saved.error());
        });
}

} // namespace benchlens
