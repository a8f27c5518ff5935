// What differs between Windows and POSIX. That includes how the program starts.
#pragma once

#include <filesystem>
#include <string>

namespace tools {

inline std::filesystem::path path_of(const std::string& utf8) { return std::u8string(utf8.begin(), utf8.end()); }

inline std::string in_utf8(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

bool errors_go_to_a_terminal();

/// Has a file removed if the user stops the program. The path must live until this is called again, with null for none.
void remove_if_stopped(const std::filesystem::path* file);

/// Waits until a closed file is on the disk, and then renames it over `target`. It throws if that fails.
void move_durably(const std::filesystem::path& file, const std::filesystem::path& target);

} // namespace tools
