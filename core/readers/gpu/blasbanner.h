#pragma once

#include "core/readers/gpu/rocmfolders.h"
#include "core/readers/specs/facts.h"

namespace benchlens {

/// The lines about the library and the devices that a BLAS benchmark prints before its results.
class BlasBanner {
public:
    static bool isFirstLine(std::string_view line);
    /// Whether `read` has a use for the line.
    static bool holds(std::string_view line);

    void read(std::string_view line);
    /// The version, with its commit, and the device in use.
    RocmOrigin origin(const QString& toolkit) const;

private:
    void readDevice(const QString& line);
    void readMemoryAndClocks(const QString& line);

    QString m_version;
    QString m_commit;
    int m_targetDevice = 0;
    bool m_inTargetDevice = false;
    RawFacts m_device;
};

} // namespace benchlens
