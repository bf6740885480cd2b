#include "app/commands.h"

namespace benchlens {

Command plotCommand()
{
    return {.name = "plot"};
}

} // namespace benchlens
