#include "replacement.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <random>
#include <stdexcept>
#include <system_error>

namespace tools {
namespace {

namespace fs = std::filesystem;

std::atomic<const char*> unfinished{nullptr};

extern "C" void remove_and_stop(int signal) {
    if (const char* draft = unfinished.load()) unlink(draft);
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

void require(bool succeeded) {
    if (!succeeded) throw std::system_error(errno != 0 ? errno : EIO, std::generic_category());
}

} // namespace

// A link stays a link, and the file that it points to is replaced.
replacement::replacement(const fs::path& target)
    : target_(fs::weakly_canonical(fs::absolute(target))),
      draft_(target_.parent_path() / (".eddy-bake-" + std::to_string(std::random_device()()) + ".part")) {
    if (!fs::is_directory(target_.parent_path())) throw std::runtime_error("its folder does not exist");
    if (fs::exists(target_)) {
        if (!fs::is_regular_file(target_)) throw std::runtime_error("it exists, and is not a regular file");
        // Version control marks files that are not checked out this way, and a rename would ignore it.
        if ((fs::status(target_).permissions() & fs::perms::owner_write) == fs::perms::none)
            throw std::runtime_error("it is read-only");
    }
    for (const int signal : {SIGINT, SIGTERM, SIGHUP})
        if (std::signal(signal, remove_and_stop) == SIG_IGN) std::signal(signal, SIG_IGN); // As under nohup.
    std::signal(SIGXFSZ, SIG_IGN); // A file size limit then fails the write, as a full disk does.

    descriptor_ = open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL, 0666);
    require(descriptor_ >= 0);
    unfinished = draft_.c_str();
    stream_.open(draft_, std::ios::binary);
}

replacement::~replacement() {
    close(descriptor_);
    unlink(draft_.c_str());
    unfinished = nullptr;
}

void replacement::check() const { require(stream_.good()); }

void replacement::commit() {
    stream_.close();
    check();
    require(fsync(descriptor_) == 0);
    if (fs::exists(target_)) fs::permissions(draft_, fs::status(target_).permissions());
    fs::rename(draft_, target_);
}

} // namespace tools
