// Replaces a file all at once, or not at all.
#pragma once

#include <filesystem>
#include <fstream>

namespace tools {

/// Writes to a hidden file beside the target, and renames that in `commit`. Otherwise it is removed: by the
/// destructor, or when the user stops the program. Only one may exist at a time.
class replacement {
public:
    explicit replacement(const std::filesystem::path& target);
    replacement(const replacement&) = delete;
    replacement& operator=(const replacement&) = delete;
    ~replacement();

    std::ofstream& stream() { return stream_; }

    /// Throws if a write has failed.
    void check() const;
    void commit();

private:
    std::filesystem::path target_;
    std::filesystem::path draft_;
    std::ofstream stream_;
};

} // namespace tools
