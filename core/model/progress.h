#pragma once

#include <QString>

#include <functional>
#include <stop_token>

namespace benchlens {

/// Lets long work report how far it is and learn that it was cancelled. Safe to use from any thread.
/// Cancelled work returns early, and its caller discards what it returns.
struct Progress {
    std::stop_token stop;
    std::function<void(double fraction, const QString& stage)> listener;

    bool cancelled() const { return stop.stop_requested(); }
    void report(double fraction, const QString& stage) const
    {
        if (listener)
            listener(fraction, stage);
    }
};

} // namespace benchlens
