#!/bin/sh
# Graphviz looks for its plugins where it was built, unless it is told.
export GVBINDIR="${0%/*}/../../lib/graphviz"
exec "${0%/*}/../start" "${0%/*}/../dot" "$@"
