#include "app/commands.h"

namespace benchlens {

Command modelCommand()
{
    return {.name = "model"};
}

} // namespace benchlens
