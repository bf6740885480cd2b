#include "core/model/numbers.h"
