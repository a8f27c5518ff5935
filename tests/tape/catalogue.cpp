// Every field of the catalogue gives the same bits recorded as inlined.
#include "../support/catalogue.hpp"
#include "compare.hpp"

using namespace eddy;
using namespace support;

TEST_CASE("the catalogue has the same bits in an any_field") {
    catalogue::all([]<class Entry>(const Entry& entry) {
        constexpr int n = Entry::dimensions;
        CAPTURE(entry.name);
        if constexpr (requires { Entry::field(vec<float, n>{}).gradient; }) {
            // An any_field holds no pairs, so it takes the two halves.
            check_same_bits<n>(Entry::field.source);
            check_same_bits<n>(gradient(Entry::field.source));
        } else {
            check_same_bits<n>(Entry::field);
        }
    });
}
