#include "app/commands.h"

namespace benchlens {

Command editCommand()
{
    return {.name = "edit"};
}

} // namespace benchlens
