# Turns the C++ blocks of a Markdown page into one program. A block with a main function, or after the comment
# <!-- at file scope -->, stands as it is. The others run in order, so each can use the names before it.
/^<!-- at file scope -->$/ { at_file_scope = 1 }
/^```cpp$/ { inside = 1; block = "#line " NR + 1 " \"" FILENAME "\"\n"; next }
inside && /^```$/ {
    if (block ~ /int main\(/) { sub(/int main\(/, "void program" ++programs "(", block); at_file_scope = 1; calls = calls "program" programs "();\n" }
    if (at_file_scope) outer = outer block; else statements = statements block
    inside = at_file_scope = 0
}
inside && /^#include/ { includes = includes $0 "\n"; $0 = "" }
inside { block = block $0 "\n" }
END {
    print "#include <eddy/eddy.hpp>\n#include <glm/glm.hpp>\n#include <vector>\n" includes outer > out
    print "int main() {\n" calls statements "}" > out
}
