#pragma once

#include <QApplication>
#include <QElapsedTimer>
#include <QTimer>

#include <algorithm>
#include <functional>
#include <iostream>

namespace benchlens::bench {

struct Step {
    double seconds = 0;
    double stall = 0; ///< The longest time for which the window could not have answered the user.
};

/// Times from the action until `done` holds and the window is painted.
inline Step timeStep(
    const std::function<void()>& action, const std::function<bool()>& done = [] { return true; })
{
    constexpr double patience = 120;
    QElapsedTimer clock;
    clock.start();
    Step step;
    const auto tick = [&] {
        const double now = static_cast<double>(clock.nsecsElapsed()) / 1e9;
        step = {now, std::max(step.stall, now - step.seconds)};
    };
    QTimer heartbeat;
    heartbeat.setTimerType(Qt::PreciseTimer);
    heartbeat.callOnTimeout(tick);
    heartbeat.start(1);
    action();
    while (!done()) {
        if (step.seconds > patience)
            qFatal("the window did not finish");
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
    // Laying out asks for painting in turn.
    QApplication::processEvents();
    QApplication::processEvents();
    tick();
    return step;
}

inline void print(const QString& work, const Step& step)
{
    std::cout << work.toStdString() << '\t' << step.seconds << '\t' << step.stall << '\n';
}

inline Step slowest(const std::vector<Step>& steps)
{
    return {std::ranges::max(steps, {}, &Step::seconds).seconds,
            std::ranges::max(steps, {}, &Step::stall).stall};
}

} // namespace benchlens::bench
