#include "app/commands.h"

namespace benchlens {

Command runsCommand()
{
    return {.name = "runs"};
}

} // namespace benchlens
