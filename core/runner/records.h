#pragma once

#include "core/readers/journal.h"
#include "core/runner/contender.h"
#include "core/runner/measureplan.h"

class QLockFile;

namespace benchlens {

/// The results folder of a measurement, which one program at a time may add to.
class Records {
public:
    /// Fails if the folder holds other results, or a measurement of other commands or programs.
    static Result<Records> open(const MeasurePlan& plan, const std::array<Contender, 2>& contenders);

    /// What was there before.
    const Journal& earlier(std::size_t side) const { return m_journals[side]; }
    Result<void> begin(const std::array<QStringList, 2>& units);
    Result<void> add(std::size_t side, JournalEntry entry);

private:
    Result<void> append(std::size_t side, const QByteArray& line) const;

    std::array<QString, 2> m_paths;
    std::array<Journal, 2> m_journals;
    std::array<bool, 2> m_described{};
    std::shared_ptr<QLockFile> m_lock;
};

} // namespace benchlens
