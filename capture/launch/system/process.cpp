#include "capture/launch/system/process.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <sstream>
#include <string_view>
#include <thread>

#include "base/error.h"

namespace tilecast::launch {
namespace {

using namespace std::chrono_literals;

constexpr auto kWaitStep = 5ms;
constexpr auto kTimeToEnd = 3s;

std::vector<std::string> child_environment(const Environment& changes) {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string text = *entry;
    if (!changes.contains(text.substr(0, text.find('=')))) entries.push_back(text);
  }
  for (const auto& [name, value] : changes) {
    if (!value.empty()) entries.push_back(fmt::format("{}={}", name, value));
  }
  return entries;
}

std::vector<char*> null_terminated(const std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  for (size_t i = 0; i < words.size(); ++i) pointers[i] = const_cast<char*>(words[i].c_str());
  return pointers;
}

// Runs between fork and exec, so it must not allocate. Returns only on failure.
void become(const ProcessOptions& options, char** arguments, char** environment) {
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  if (!options.reads_input) dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  if (!options.log.empty()) {
    const int log = open(options.log.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (log < 0) return;
    dup2(log, STDERR_FILENO);
  }
  dup2(STDERR_FILENO, STDOUT_FILENO);
  execvpe(arguments[0], arguments, environment);
}

// Programs are often started by scripts, which pass no signal on.
void signal_tree(pid_t root, int signal) {
  std::vector<pid_t> tree = {root};
  for (size_t i = 0; i < tree.size(); ++i) {
    std::ifstream children(fmt::format("/proc/{0}/task/{0}/children", tree[i]));
    for (pid_t child = 0; children >> child;) tree.push_back(child);
  }
  for (const pid_t id : tree) kill(id, signal);
}

bool is_executable(const std::filesystem::path& path) {
  std::error_code ignored;
  return is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0;
}

}  // namespace

std::string environment_value(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::optional<std::filesystem::path> find_program(const std::string& name) {
  if (name.find('/') != std::string::npos) {
    return is_executable(name) ? std::optional(name) : std::nullopt;
  }
  std::istringstream folders(environment_value("PATH"));
  for (std::string folder; std::getline(folders, folder, ':');) {
    std::filesystem::path path = std::filesystem::path(folder) / name;
    if (is_executable(path)) return path;
  }
  return std::nullopt;
}

std::string ProcessEnd::describe() const {
  return signal != 0 ? fmt::format("was ended by signal {} ({})", signal, strsignal(signal))
                     : fmt::format("exited with status {}", status);
}

Process::Process(const ProcessOptions& options) {
  const auto refusal = [&](int error) {
    return InputError(
        fmt::format("cannot run {}: {}", options.command.at(0), std::strerror(error)));
  };
  const std::vector<std::string> entries = child_environment(options.environment);
  std::vector<char*> environment = null_terminated(entries);
  std::vector<char*> arguments = null_terminated(options.command);

  // A successful exec closes this pipe, and a failed one sends its cause through it.
  std::array<int, 2> report{};
  if (pipe2(report.data(), O_CLOEXEC) != 0) throw refusal(errno);
  id_ = fork();
  if (id_ == 0) {
    become(options, arguments.data(), environment.data());
    const int cause = errno;
    _exit(write(report[1], &cause, sizeof cause) < 0 ? EXIT_FAILURE : EXIT_SUCCESS);
  }
  int error = errno;
  close(report[1]);
  const bool failed = id_ < 0 || TEMP_FAILURE_RETRY(read(report[0], &error, sizeof error)) > 0;
  close(report[0]);
  if (!failed) return;
  if (id_ > 0) waitpid(id_, nullptr, 0);
  throw refusal(error);
}

Process::~Process() { stop(); }

std::optional<ProcessEnd> Process::wait_for(std::chrono::milliseconds time) {
  const auto deadline = std::chrono::steady_clock::now() + time;
  while (!end_) {
    int status = 0;
    if (waitpid(id_, &status, WNOHANG) != 0) {
      end_ = WIFSIGNALED(status) ? ProcessEnd{.signal = WTERMSIG(status)}
                                 : ProcessEnd{.status = WEXITSTATUS(status)};
    } else if (std::chrono::steady_clock::now() >= deadline) {
      break;
    } else {
      std::this_thread::sleep_for(kWaitStep);
    }
  }
  return end_;
}

ProcessEnd Process::stop() {
  for (int signal = SIGTERM; !end_; signal = SIGKILL) {
    signal_tree(id_, signal);
    wait_for(kTimeToEnd);
  }
  return *end_;
}

}  // namespace tilecast::launch
