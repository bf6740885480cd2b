#include "core/pair/row.h"

namespace benchlens {

const QString& verdictName(Verdict verdict)
{
    static const QStringList names = {"regressed", "failed", "changed", "improved", "inconclusive",
                                      "unchanged", "added",  "removed", "skipped"};
    return names[static_cast<qsizetype>(verdict)];
}

bool Measured::hasValues() const
{
    return std::ranges::any_of(observations, [](const Observation& o) { return o.series != nullptr; });
}

bool Row::isNewlyFailing() const
{
    return candidate.failures() > 0 && reference.failures() == 0;
}

int Measured::failures() const
{
    return static_cast<int>(std::ranges::count(observations, Status::Failed,
                                               [](const Observation& o) { return o.item->status; }));
}

} // namespace benchlens
