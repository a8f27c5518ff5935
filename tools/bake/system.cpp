#include "system.hpp"

#include "bake.hpp"

#include <atomic>
#include <system_error>

namespace tools {
namespace {
std::atomic<const std::filesystem::path::value_type*> unfinished{nullptr};
} // namespace

void remove_if_stopped(const std::filesystem::path* file) { unfinished = file != nullptr ? file->c_str() : nullptr; }

} // namespace tools

#if defined(_WIN32)

#include <io.h>
#include <windows.h>

bool tools::errors_go_to_a_terminal() { return _isatty(2) != 0; }

void tools::move_durably(const std::filesystem::path& file, const std::filesystem::path& target) {
    const HANDLE handle = CreateFileW(file.c_str(), GENERIC_WRITE, 0, nullptr, OPEN_EXISTING, 0, nullptr);
    const bool flushed = FlushFileBuffers(handle) != 0;
    CloseHandle(handle);
    if (!flushed) throw std::system_error(EIO, std::generic_category());
    if (MoveFileExW(file.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) == 0)
        throw std::system_error(static_cast<int>(GetLastError()), std::system_category());
}

int wmain(int argc, wchar_t** argv) {
    static const UINT code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    // Windows does not remove an open file, and the C library holds this one.
    const auto stop = [](DWORD) -> BOOL {
        SetConsoleOutputCP(code_page);
        if (const wchar_t* draft = tools::unfinished.load()) {
            _fcloseall();
            DeleteFileW(draft);
        }
        return FALSE;
    };
    SetConsoleCtrlHandler(stop, TRUE);
    std::vector<std::string> words;
    for (int i = 1; i < argc; ++i) words.push_back(tools::in_utf8(argv[i]));
    const int status = tools::run(words);
    std::fflush(stdout);
    SetConsoleOutputCP(code_page);
    return status;
}

#else

#include <fcntl.h>
#include <unistd.h>

#include <csignal>

bool tools::errors_go_to_a_terminal() { return isatty(STDERR_FILENO) != 0; }

void tools::move_durably(const std::filesystem::path& file, const std::filesystem::path& target) {
    const int descriptor = open(file.c_str(), O_WRONLY);
    const int error = descriptor >= 0 && fsync(descriptor) == 0 ? 0 : errno;
    close(descriptor);
    if (error != 0) throw std::system_error(error, std::generic_category());
    std::filesystem::rename(file, target);
}

int main(int argc, char** argv) {
    const auto stop = [](int signal) {
        if (const char* draft = tools::unfinished.load()) unlink(draft);
        std::signal(signal, SIG_DFL);
        std::raise(signal);
    };
    for (const int signal : {SIGINT, SIGTERM, SIGHUP})
        if (std::signal(signal, stop) == SIG_IGN) std::signal(signal, SIG_IGN); // As under nohup.
    std::signal(SIGXFSZ, SIG_IGN); // A file size limit then fails the write, as a full disk does.
    return tools::run({argv + (argc > 0 ? 1 : 0), argv + argc});
}

#endif
