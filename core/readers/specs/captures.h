#pragma once

#include "core/model/specs.h"
#include "core/readers/reader.h"

#include <string_view>

/// The output of the tools that describe a machine. Each `read` finds its tool's part of a text that may hold
/// other commands too, and gives no facts when there is none.
namespace benchlens::captures {

Specs readRocminfo(std::string_view content);
Specs readRocmSmi(std::string_view content);
Specs readAmdSmi(std::string_view content);
Specs readNvidiaSmiLog(std::string_view content);
Specs readNvidiaSmiCsv(std::string_view content);
Specs readLscpu(std::string_view content);
/// The machine_spec.yaml of rocBLAS's plotting scripts.
Specs readMachineSpec(std::string_view content);

Reader rocmSmiJsonReader();
Reader nvidiaSmiXmlReader();

} // namespace benchlens::captures
