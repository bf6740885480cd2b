#include "ui/window/welcomepage.h"

#include "ui/common/controls.h"

#include <QBoxLayout>
#include <QDir>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QToolButton>

namespace benchlens {

namespace {

constexpr int cardWidth = 560;

/// A dashed outline that says "drop here"; the window itself accepts the drop.
class DropCard : public QWidget {
protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setBrush(palette().base());
        painter.setPen(QPen(palette().color(QPalette::Disabled, QPalette::Text), 1.5, Qt::DashLine));
        painter.drawRoundedRect(rect().adjusted(1, 1, -1, -1), 12, 12);
    }
};

QLabel* centred(QLabel* label, double scale = 1, bool bold = false)
{
    QFont font = label->font();
    font.setPointSizeF(font.pointSizeF() * scale);
    font.setBold(bold);
    label->setFont(font);
    label->setAlignment(Qt::AlignCenter);
    return label;
}

QPushButton* bigButton(const QString& name, const QString& text)
{
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    button->setMinimumSize(200, 36);
    button->setAutoDefault(true);
    return button;
}

} // namespace

WelcomePage::WelcomePage(QWidget* parent) : QWidget(parent), m_recent(new QWidget)
{
    setObjectName("welcome");
    auto* logo = new QLabel;
    logo->setPixmap(QIcon(":/icons/benchlens.svg").pixmap(QSize(84, 84), devicePixelRatio()));
    QPushButton* open = bigButton("openFolder", "&Open Folder…");
    QPushButton* examples = bigButton("openExamples", "E&xplore the Example Data");
    open->setDefault(true);
    connect(open, &QPushButton::clicked, this, &WelcomePage::openRequested);
    connect(examples, &QPushButton::clicked, this, &WelcomePage::examplesRequested);
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(open);
    buttons->addWidget(examples);

    auto* card = new DropCard;
    card->setFixedWidth(cardWidth);
    auto* inside = new QVBoxLayout(card);
    inside->setContentsMargins(40, 28, 40, 24);
    inside->setSpacing(16);
    inside->addWidget(centred(plainLabel("Drop a folder of measurements here"), 1.3));
    inside->addLayout(buttons);

    inside->addWidget(
        centred(mutedLabel("rocFFT, rocBLAS, rocRAND, NVBench, TensorRT, OpenVINO, ONNX Runtime,\n"
                           "vLLM, llama-bench, MLPerf, Google Benchmark, your own files and more")));

    (new QVBoxLayout(m_recent))->setSpacing(0);
    auto* layout = new QVBoxLayout(this);
    layout->addStretch(2);
    layout->addWidget(centred(logo));
    layout->addWidget(centred(plainLabel("BenchLens"), 2.6, true));
    layout->addWidget(
        centred(mutedLabel("What got faster or slower, by how much, is it real, and where?"), 1.2));
    layout->addSpacing(22);
    layout->addWidget(card, 0, Qt::AlignCenter);
    layout->addWidget(m_recent, 0, Qt::AlignCenter);
    layout->addStretch(3);
}

void WelcomePage::setRecentFolders(const QStringList& folders)
{
    constexpr qsizetype most = 5;
    for (QWidget* old : m_recent->findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        old->hide();
        old->deleteLater();
    }
    if (!folders.isEmpty())
        m_recent->layout()->addWidget(centred(mutedLabel("Recent")));
    for (const QString& folder : folders.mid(0, most)) {
        const QString shown =
            fontMetrics().elidedText(QDir::toNativeSeparators(folder), Qt::ElideLeft, cardWidth);
        QToolButton* button = flatButton("recentFolder", withoutMnemonic(shown), folder);
        button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        connect(button, &QToolButton::clicked, this, [this, folder] { emit folderChosen(folder); });
        m_recent->layout()->addWidget(button);
    }
}

} // namespace benchlens
