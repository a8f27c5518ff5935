// Decides where the samples lie, from the options and from the field's periods.
#pragma once

#include "arguments.hpp"
#include "job.hpp"

namespace tools {

bool is_volume(const arguments& given, const format& of);

/// The parts of --first.
std::vector<std::string> first_of(const arguments& given);

/// Sets the size, the step, the first sample and the columns. The job must have its field.
void read_grid(const arguments& given, job& j);

/// Such as "512x512".
std::string size_in_words(const job& j);

} // namespace tools
