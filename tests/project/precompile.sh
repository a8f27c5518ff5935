# Sourced by the scripts beside it, whose first argument is a compiler. These flags make that precompile a header.
precompile=(-x c++-header)
[[ $("$1" --version) != *clang* ]] || precompile+=(-fpch-instantiate-templates)
