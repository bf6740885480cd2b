#include "core/readers/profiles/profilerun.h"
#include "core/readers/text.h"

namespace benchlens::profiles {

namespace {

struct Unread {
    const char* suffixes;
    std::array<std::string_view, 2> marks; ///< Or else both of these are in its head.
    const char* advice;
};

constexpr Unread unread[] = {
    {".nsys-rep .qdrep", {}, "an Nsight Systems report. Export it with: nsys export -t sqlite FILE"},
    {".qdstrm",
     {},
     "an unfinished Nsight Systems recording. Run: nsys import FILE, then nsys export -t sqlite on the "
     "report"},
    {".ncu-rep .nsight-cuprof-report",
     {},
     "an Nsight Compute report. Export it with: ncu --import FILE --csv --page raw > kernels.csv"},
    {".pftrace", {}, "a Perfetto trace. Record with: rocprofv3 --kernel-trace --output-format csv -- APP"},
    {".xplane.pb", {}, "an XLA profile, which is not read. Record with: nsys profile -t cuda,nvtx APP"},
    {".nvvp .nvprof",
     {"Profiling result:", "=="},
     "nvprof output, which is not read. Record with: nsys profile -t cuda,nvtx APP"},
    {"",
     {"Time(%)", "GPU activities"},
     "nvprof output, which is not read. Record with: nsys profile -t cuda,nvtx APP"},
    {"",
     {"Self CPU %", "# of Calls"},
     "PyTorch's printed table, which is not read. Save the trace with: "
     "prof.export_chrome_trace(\"trace.json.gz\")"},
    {"",
     {"\"traceEvents\"", "\"BeginNs\""},
     "rocprof's timeline for Chrome, which is not read. Open the results.csv or results.stats.csv of the "
     "same run"},
    {"",
     {"\"traceEvents\"", "\"ph\""},
     "a Chrome trace that is not PyTorch's, which is not read. Record with nsys, rocprofv3 or "
     "torch.profiler"},
};

const Unread* kindOf(const Source& source)
{
    const auto* found = std::ranges::find_if(unread, [&](const Unread& kind) {
        const auto endsIn = [&](std::string_view suffix) {
            return source.path().endsWith(text::toQString(suffix), Qt::CaseInsensitive);
        };
        const auto isInHead = [&](std::string_view mark) {
            return !mark.empty() && text::contains(source.head(), mark);
        };
        return std::ranges::any_of(text::words(kind.suffixes), endsIn) ||
               std::ranges::all_of(kind.marks, isInHead);
    });
    return found == std::end(unread) ? nullptr : found;
}

} // namespace

Reader unreadProfileReader()
{
    return {
        .name = "Other profile",
        .recognises = [](const Source& source) { return kindOf(source) != nullptr; },
        .read = [](Source& source) -> Result<Parsed> { return Parsed{.skipped = kindOf(source)->advice}; },
        .needs = Reader::Needs::Head};
}

} // namespace benchlens::profiles
