#pragma once

#include <QHash>
#include <QStringList>

#include <vector>

namespace benchlens {

/// Decides what each round measures, so that every open unit gets an equal share of the time.
class Schedule {
public:
    /// The units of one pair of processes.
    struct Batch {
        QStringList units;
        int samples = 1;
        double expectedSeconds = 0; ///< Of the pair; 0 if unknown.
        int deferrals = 0;          ///< How often it has outlasted its time; -1 once it has ended by itself.
    };

    /// `batches` if one process can measure several units, each with samples of `sampleSeconds`.
    Schedule(bool batches, double sampleSeconds) : m_batches(batches), m_sampleSeconds(sampleSeconds) {}

    /// No start can take longer than a whole process did.
    void noteProcess(double seconds);
    /// `callSeconds` is the time of one call, where that is known.
    void noteMeasured(const QString& unit, double pairSeconds, double callSeconds);
    /// It was in a batch of this many that failed, and may be the cause. Halving the batch finds that.
    void noteSuspect(const QString& unit, qsizetype among);
    /// It outlasted its time, and waits until the others have had as much.
    void noteDeferred(const QString& unit, double pairSeconds);

    std::vector<Batch> nextRound(const QStringList& open) const;

private:
    struct Unit {
        double spent = 0;
        double last = 0;
        double call = 0;
        int deferrals = 0;
        qsizetype largestBatch = std::numeric_limits<qsizetype>::max();
    };

    int samplesFor(const Unit& unit) const;

    bool m_batches;
    double m_sampleSeconds;
    double m_start = std::numeric_limits<double>::infinity();
    QHash<QString, Unit> m_units;
};

} // namespace benchlens
