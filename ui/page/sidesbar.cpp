#include "ui/page/sidesbar.h"

#include "core/report/shortnames.h"
#include "core/report/table.h"
#include "ui/common/controls.h"
#include "ui/common/flowlayout.h"
#include "ui/common/theme.h"

#include <QEvent>
#include <QInputDialog>
#include <QLabel>
#include <QMenu>
#include <QPainter>
#include <QToolButton>

namespace benchlens {

namespace {

constexpr int mostChips = 6;
constexpr int widestName = 220;

QIcon dot(const QColor& color)
{
    QPixmap pixmap(48, 48);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawEllipse(8, 8, 32, 32);
    return pixmap;
}

Side& sideAt(Request& request, int index)
{
    return index == 0 ? *request.reference : request.candidates[index - 1];
}

} // namespace

QString sideName(const Request& request, const Side& side, const Analysis* analysis)
{
    for (int index = 0; analysis && index < analysis->sideCount(); ++index) {
        if (analysis->side(index).query == request.narrowed(side))
            return oneLine(analysis->side(index).label);
    }
    if (!side.name.isEmpty())
        return side.name;
    return side.query.filters.empty() ? side.query.toString()
                                      : oneLine(side.query.filters.back().values.join(" + "));
}

SidesBar::SidesBar(QWidget* parent) : QWidget(parent), m_layout(new FlowLayout(this)) {}

void SidesBar::showRequest(const Request& request, const AnalysisPtr& analysis)
{
    m_request = request;
    m_analysis = analysis;
    m_layout->clear();
    QStringList names;
    for (const Side& side : request.sides())
        names << sideName(request, side, analysis.get());
    const int widest = names.size() > 2 ? widestName / 2 : widestName;
    names = shortenedApart(
        names, [&](const QString& name) { return fontMetrics().elidedText(name, Qt::ElideMiddle, widest); });
    m_layout->addWidget(mutedLabel("Reference"));
    if (request.reference)
        addChip(*request.reference, 0, names.takeFirst());
    else
        m_layout->addWidget(plainLabel("click Ref in the tree"));

    QToolButton* swap = flatButton("swap", "⇄", "Swap the reference and the first compared run");
    swap->setEnabled(request.reference && !request.candidates.empty());
    connect(swap, &QToolButton::clicked, this, &SidesBar::swapRequested);
    m_layout->addWidget(swap);

    const int count = static_cast<int>(request.candidates.size());
    for (int index = 0; index < std::min(count, mostChips); ++index)
        addChip(request.candidates[index], index + 1, names[index]);
    if (count == 0 || count > mostChips)
        m_layout->addWidget(plainLabel(count == 0 ? "click Cmp in the tree, or"
                                                  : QString("and %1 more").arg(count - mostChips)));

    QToolButton* along = flatButton("compareAlong", "Compare along…",
                                    "Compare the reference's cases with each other: float against double, "
                                    "sync against async, first inference against the rest.");
    along->setEnabled(request.reference.has_value());
    connect(along, &QToolButton::clicked, this, &SidesBar::alongRequested);
    m_layout->addWidget(along);
}

void SidesBar::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        showRequest(Request(m_request), AnalysisPtr(m_analysis));
    QWidget::changeEvent(event);
}

void SidesBar::addChip(const Side& side, int index, const QString& name)
{
    QToolButton* chip =
        flatButton("side" + QString::number(index), withoutMnemonic(name), side.query.toString());
    chip->setAutoRaise(false);
    chip->setIcon(dot(sideColor(side.color, palette())));
    chip->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    attachMenu(chip, [this, index](QMenu* menu) { fillChipMenu(menu, index); });
    m_layout->addWidget(chip);
}

void SidesBar::fillChipMenu(QMenu* menu, int index)
{
    const auto offer = [&](const QString& text, const std::function<void(Request&)>& edit) {
        menu->addAction(text, this, [this, edit] { change(edit); });
    };
    if (index > 0 && m_request.reference)
        offer("Use as the &Reference",
              [index](Request& request) { std::swap(*request.reference, sideAt(request, index)); });
    if (index > 1)
        offer("Move &Left",
              [index](Request& request) { std::swap(sideAt(request, index), sideAt(request, index - 1)); });
    if (index > 0 && std::cmp_less(index, m_request.candidates.size()))
        offer("Move Ri&ght",
              [index](Request& request) { std::swap(sideAt(request, index), sideAt(request, index + 1)); });
    menu->addAction("&Edit Selection…", this, [this, index] { editSelection(index); });
    offer("Re&move", [index](Request& request) {
        if (index == 0)
            request.reference.reset();
        else
            request.candidates.erase(request.candidates.begin() + index - 1);
    });
    if (index > 0 && m_request.candidates.size() > 1)
        offer("Remove &All Compared Runs", [](Request& request) { request.candidates.clear(); });
}

void SidesBar::editSelection(int index)
{
    QString text = sideAt(m_request, index).query.toString();
    QString prompt = "::key=value,key=a|b, with project, folder, toolkit, target, version, date, run, suite, "
                     "case, part or any parameter";
    for (bool accepted = true; accepted;) {
        text = QInputDialog::getText(this, "Edit Selection", plainToolTip(prompt), QLineEdit::Normal, text,
                                     &accepted);
        const auto query = Query::parse(text);
        if (accepted && query)
            return change([&](Request& request) {
                sideAt(request, index) = {*query, sideAt(request, index).color};
            });
        prompt = query ? prompt : query.error().message;
    }
}

void SidesBar::change(const std::function<void(Request&)>& edit)
{
    Request request = m_request;
    edit(request);
    emit requestEdited(request);
}

} // namespace benchlens
