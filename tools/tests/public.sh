#!/usr/bin/env bash
# The baker and the editor's module use eddy as any other program does: through its documented headers and names.
set -euo pipefail
cd "$(dirname "$0")/.."
sources=(bake/*.?pp common/*.?pp playground/module/*.?pp)

# The namespace detail, and the members of public types that are for eddy's own use.
own='\bdetail::|::detail\b|(\.|->)(held|root|table|output_of|with_numbers|behind|operand_for)\(|(\.|->)(comma|exact|live|slot|in_slot|make|users)\b'
found=$(grep -nE "$own" "${sources[@]}" || [[ $? == 1 ]])
found+=$(grep -n '#include.*eddy/' "${sources[@]}" | grep -vE '<eddy/[a-z_]+\.hpp>' || true)
[[ -z $found ]] || { printf 'These lines use what is private to eddy:\n%s\n' "$found"; exit 1; }
