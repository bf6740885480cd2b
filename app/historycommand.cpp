#include "app/commands.h"

namespace benchlens {

Command historyCommand()
{
    return {.name = "history"};
}

} // namespace benchlens
