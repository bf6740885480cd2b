#include "core/analysis/judge.h"
