// Decides where the samples lie, from the options and from the field's periods.
#pragma once

#include "arguments.hpp"
#include "job.hpp"

namespace tools {

bool is_volume(const arguments& given, const format& of);

/// Sets the size, the step, the first sample and the columns. The job must have its field.
void read_grid(const arguments& given, job& j);

/// Such as "512x512".
std::string size_in_words(const job& j);

} // namespace tools
