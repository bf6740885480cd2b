#pragma once

#include "core/model/recording.h"

#include <deque>
#include <limits>
#include <optional>
#include <string>
#include <unordered_map>

namespace benchlens::profiles {

/// Numbers each distinct text, so that an event takes a few bytes. The empty text is 0.
class NameTable {
public:
    NameTable() { numberOf({}); }

    qint32 numberOf(std::string_view text);
    QString text(qint32 number) const { return QString::fromStdString(m_texts[number]); }

private:
    std::deque<std::string> m_texts; ///< A deque, because the map's keys point into it.
    std::unordered_map<std::string_view, qint32> m_numbers;
};

constexpr qint64 never = std::numeric_limits<qint64>::min();

/// A kernel, copy or fill on a GPU; or a stretch of an operator's self time.
struct Work : TimeSpan {
    qint32 name = 0;
    qint32 device = 0; ///< A name, as is the next.
    qint32 stream = 0;
    qint32 launcher = 0; ///< The name of its operator, and next that of the operator's input shapes.
    qint32 shapes = 0;
    bool isCopy = false;
    bool isFromGraph = false;
    bool isCall = true;     ///< False for the later stretches of one operator.
    bool isEarlier = false; ///< Launched before recording began.
    qint64 correlation = -1;
    qint64 launched = never; ///< When its launch call began.
};

/// A call on the host that may have started work.
struct Launch {
    qint64 correlation = 0;
    qint64 start = 0;
    qint32 thread = 0;
    bool isGraph = false;
};

/// An operator or a named range on the host.
struct HostRange : TimeSpan {
    qint32 name = 0;
    qint32 shapes = 0;
    qint32 thread = 0;
};

/// What a trace holds, in any order and whatever its format.
struct EventLog {
    NameTable names;
    std::vector<Work> work;
    std::vector<Launch> launches;
    std::deque<HostRange> operators; ///< The longest list by far, which a vector would copy as it grows.
    std::vector<HostRange> loading;  ///< Waits for input data.
    bool isCutOff = false;
    std::vector<TimeSpan> steps;

    /// Gives the work its launch times and operators. With no work on a GPU, the operators' self times become
    /// the work.
    void link();
};

/// Absent if it ends before it starts, or lies more than a century from zero.
std::optional<TimeSpan> spanBetween(std::optional<qint64> start, std::optional<qint64> end);
std::optional<TimeSpan> spanLasting(std::optional<qint64> start, std::optional<qint64> length);
/// Plain digits times 10 to the power of `decimals`, exactly: a double holds too few for a timestamp.
std::optional<qint64> scaledDigits(std::string_view number, int decimals);

} // namespace benchlens::profiles
