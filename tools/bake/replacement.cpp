#include "replacement.hpp"

#include "system.hpp"

#include <cerrno>
#include <random>
#include <stdexcept>
#include <system_error>

namespace tools {

namespace fs = std::filesystem;

namespace {

/// A link stays a link, and the file that it points to is replaced, or made if it is not there.
fs::path behind_links(const fs::path& name) {
    // This throws for a loop of links.
    const fs::path path = fs::weakly_canonical(fs::absolute(name));
    return fs::is_symlink(path) ? behind_links(path.parent_path() / fs::read_symlink(path)) : path;
}

} // namespace

replacement::replacement(const fs::path& target) : target_(behind_links(target)) {
    if (!fs::is_directory(target_.parent_path())) throw std::runtime_error("its folder does not exist");
    if (fs::exists(target_)) {
        if (!fs::is_regular_file(target_)) throw std::runtime_error("it exists, and is not a regular file");
        // Version control marks files that are not checked out this way, and a rename would ignore it.
        if ((fs::status(target_).permissions() & fs::perms::owner_write) == fs::perms::none)
            throw std::runtime_error("it is read-only");
    }
    std::random_device random;
    const std::uint64_t number = std::uniform_int_distribution<std::uint64_t>()(random);
    draft_ = target_.parent_path() / (".eddy-bake-" + std::to_string(number) + ".part");
    stream_.open(draft_, std::ios::binary);
    check();
    remove_if_stopped(&draft_);
}

replacement::~replacement() {
    stream_.close();
    std::error_code ignored;
    fs::remove(draft_, ignored);
    remove_if_stopped(nullptr);
}

void replacement::check() const {
    if (!stream_.good()) throw std::system_error(errno != 0 ? errno : EIO, std::generic_category());
}

void replacement::commit() {
    stream_.close();
    check();
    if (fs::exists(target_)) fs::permissions(draft_, fs::status(target_).permissions());
    move_durably(draft_, target_);
}

} // namespace tools
