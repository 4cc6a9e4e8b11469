#include "base/system/child_process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <format>
#include <ranges>
#include <system_error>

#include "base/core/deadline.hpp"
#include "base/system/files.hpp"

namespace vouch::system {
namespace {

constexpr std::size_t kMaxErrorBytes = 64 * 1024;
constexpr int kExitCheckMilliseconds = 50;
constexpr int kCouldNotStart = 127;  // As a shell reports it.
constexpr long kCloseRange = 436;    // The system call, on every architecture; older C libraries do not name it.

std::vector<std::string> inherited(std::initializer_list<std::string_view> prefixes) {
  std::vector<std::string> variables;
  for (char** variable = environ; *variable != nullptr; ++variable) {
    const std::string_view text = *variable;
    if (std::ranges::any_of(prefixes, [&](auto prefix) { return text.starts_with(prefix); })) {
      variables.emplace_back(text);
    }
  }
  return variables;
}

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  pointers.reserve(texts.size() + 1);
  for (std::string& text : texts) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

struct Pipe {
  FileDescriptor read{-1};
  FileDescriptor write{-1};

  Pipe() {
    std::array<int, 2> ends{-1, -1};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) return;
    read = FileDescriptor(ends[0]);
    write = FileDescriptor(ends[1]);
  }
};

/// Runs between fork and exec, where other threads' locks may be held: system calls only.
[[noreturn]] void become(char** arguments, char** environment, std::array<int, 3> streams, rlim_t memory) {
  ::setpgid(0, 0);
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  sigset_t none;
  ::sigemptyset(&none);
  ::pthread_sigmask(SIG_SETMASK, &none, nullptr);
  const rlimit memory_limit{memory, memory};
  const rlimit no_core_file{0, 0};
  ::setrlimit(RLIMIT_AS, &memory_limit);  // Fails only if our own limit is lower, and that one is inherited.
  ::setrlimit(RLIMIT_CORE, &no_core_file);
  for (int stream = 0; stream < 3; ++stream) ::dup2(streams[stream], stream);
  ::syscall(kCloseRange, 3U, ~0U, 0U);
  ::execve(arguments[0], arguments, environment);
  ::_exit(kCouldNotStart);
}

/// A process and its group, which end with their owner.
class Child {
 public:
  explicit Child(pid_t id) : id_(id) { ::setpgid(id, id); }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() {
    ::kill(-id_, SIGKILL);
    while (::waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
    }
  }

  /// Leaves the process unreaped, so that its id cannot pass to another before the group is ended.
  std::optional<siginfo_t> ending() const {
    siginfo_t info{};
    ::waitid(P_PID, static_cast<id_t>(id_), &info, WEXITED | WNOHANG | WNOWAIT);
    return info.si_pid == id_ ? std::optional(info) : std::nullopt;
  }

 private:
  pid_t id_;
};

Result<Finished> collect(const Command& command, const Child& child, int output, int errors) {
  const std::string name = command.program.filename().string();
  const Deadline deadline = Deadline::after(command.time_limit);
  std::array<pollfd, 2> streams{{{.fd = output, .events = POLLIN}, {.fd = errors, .events = POLLIN}}};
  std::vector<char> buffer(64 * 1024);
  Finished finished;
  while (!deadline.passed()) {
    const auto ending = child.ending();
    const bool open = streams[0].fd >= 0 || streams[1].fd >= 0;
    const int ready = ::poll(streams.data(), streams.size(), ending ? 0 : open ? kExitCheckMilliseconds : 1);
    if (ready == 0 && ending) {
      finished.status = ending->si_status;
      if (ending->si_code != CLD_EXITED) {
        return fail(ErrorCode::kInvalid, std::format("{} crashed or ran out of its {} MB of memory (signal {})", name,
                                                     command.memory_limit >> 20, finished.status));
      }
      if (finished.status != kCouldNotStart) return finished;
      return fail(ErrorCode::kUnavailable,
                  std::format("{} could not start; install it again", command.program.string()));
    }
    for (pollfd& stream : streams) {
      if (ready <= 0 || stream.revents == 0) continue;
      const ssize_t size = ::read(stream.fd, buffer.data(), buffer.size());
      const std::string_view piece(buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0)));
      if (size == 0) {
        stream.fd = -1;
      } else if (stream.fd == errors) {
        finished.errors += piece.substr(0, kMaxErrorBytes - finished.errors.size());
      } else if (command.on_output) {
        command.on_output(piece);
      } else if (finished.output.append(piece).size() > command.output_limit) {
        return fail(ErrorCode::kTooLarge, std::format("{} wrote more than {} MB", name, command.output_limit >> 20));
      }
    }
  }
  return fail(ErrorCode::kDeadline, std::format("{} was stopped after {} s", name, command.time_limit.count() / 1000));
}

std::unexpected<Error> cannot_start(const Command& command) {
  const std::string cause = std::generic_category().message(errno);
  return fail(ErrorCode::kUnavailable, std::format("{} could not start: {}", command.program.string(), cause));
}

}  // namespace

Result<Finished> run(const Command& command) {
  std::vector<std::string> arguments = command.arguments;
  arguments.insert(arguments.begin(), command.program.string());
  std::vector<std::string> environment = command.environment;
  environment.append_range(inherited({"PATH=", "HOME=", "TMPDIR=", "LANG=", "LC_", "FONTCONFIG_", "TESSDATA_PREFIX="}));
  std::vector<char*> argument_pointers = pointers_to(arguments);
  std::vector<char*> environment_pointers = pointers_to(environment);

  const FileDescriptor input(::memfd_create("input", MFD_CLOEXEC));
  Pipe output;
  Pipe errors;
  if (!input || !output.read || !errors.read) return cannot_start(command);
  VOUCH_TRY(write_all(input, command.input, "the input of " + command.program.string()));
  ::lseek(input.get(), 0, SEEK_SET);

  const pid_t id = ::fork();
  if (id < 0) return cannot_start(command);
  if (id == 0) {
    become(argument_pointers.data(), environment_pointers.data(), {input.get(), output.write.get(), errors.write.get()},
           command.memory_limit);
  }
  const Child child(id);
  output.write = FileDescriptor(-1);
  errors.write = FileDescriptor(-1);
  return collect(command, child, output.read.get(), errors.read.get());
}

std::optional<std::filesystem::path> find_program(std::string_view name) {
  constexpr std::string_view kPath = "PATH=";
  for (const std::string& path : inherited({kPath})) {
    for (const auto folder : std::string_view(path).substr(kPath.size()) | std::views::split(':')) {
      std::filesystem::path file = std::filesystem::path(std::string_view(folder)) / name;
      std::error_code absent;
      if (file.is_absolute() && is_regular_file(file, absent) && ::access(file.c_str(), X_OK) == 0) return file;
    }
  }
  return std::nullopt;
}

}  // namespace vouch::system
