#!/usr/bin/env bash
# exports.sh LIBRARY: the shared library must export the functions of eddy.h, and nothing else.
set -euo pipefail
diff <(grep '^EDDY_C ' "$(dirname "$0")/../../include/eddy/eddy.h" | grep -o 'eddy_[a-z_]*(' | tr -d '(' | sort) \
    <(nm -D --defined-only "$1" | awk '{ print $3 }' | sort)
