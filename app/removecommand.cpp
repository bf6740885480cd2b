#include "app/commands.h"

namespace benchlens {

Command removeCommand()
{
    return {.name = "remove"};
}

} // namespace benchlens
