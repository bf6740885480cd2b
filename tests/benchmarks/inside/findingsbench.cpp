// Times the search for findings, and prints "work<TAB>seconds".

#include "core/explain/findings.h"
#include "tests/support/plantedsweeps.h"

#include <QElapsedTimer>

#include <iostream>

using namespace benchlens;

namespace {

void measure(const QString& title, const std::function<double(const test::SweepPoint&)>& slowdown)
{
    const AnalysisPtr analysis = test::PlantedSweep{.sizes = 4167, .slowdown = slowdown}.analysis(1);
    QElapsedTimer timer;
    timer.start();
    const std::size_t found = explain(*analysis).front().findings.size();
    std::cout << "findings in " << analysis->lines.size() << " cases, " << title.toStdString() << ", "
              << found << " found\t" << static_cast<double>(timer.nsecsElapsed()) / 1e9 << '\n';
}

} // namespace

int main()
{
    measure("none planted", [](const test::SweepPoint&) { return 1; });
    measure("one planted",
            [](const test::SweepPoint& point) { return point.isHalf && point.size > 3000 ? 1.2 : 1; });
    measure("four planted", [](const test::SweepPoint& point) {
        return (point.isHalf && point.size > 3000 ? 2 : 1) *
               (point.layout == 0 && point.size < 500 ? 0.5 : 1) *
               (point.batch == 3 && point.size / 500 == 2 ? 1.5 : 1) *
               (point.batch == 1 && point.size / 500 == 4 ? 1.2 : 1);
    });
}
