#include "app/commands.h"

namespace benchlens {

Command importCommand()
{
    return {.name = "import"};
}

} // namespace benchlens
