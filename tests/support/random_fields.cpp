#include "random_fields.hpp"

template class support::composer<eddy::any_field<2>, 2>;
template class support::composer<eddy::any_field<3>, 3>;
