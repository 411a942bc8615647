#pragma once

#include <sys/types.h>

#include <chrono>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace tilecast::launch {

// Changes to this process's environment. An empty value removes the variable.
using Environment = std::map<std::string, std::string>;

// Empty if the variable is not set.
std::string environment_value(const char* name);

// As a shell would find it; nothing unless it is an executable file.
std::optional<std::filesystem::path> find_program(const std::string& name);

struct ProcessOptions {
  std::vector<std::string> command;
  Environment environment;
  std::filesystem::path log;  // takes all its output; if empty, standard error does
  bool reads_input = false;   // shares standard input
};

struct ProcessEnd {
  int status = 0;
  int signal = 0;

  bool succeeded() const { return status == 0 && signal == 0; }
  // "exited with status 1", "was ended by signal 9 (Killed)"
  std::string describe() const;
};

// A child that outlives neither this object nor this process.
class Process {
 public:
  // Throws InputError if the program cannot be started.
  explicit Process(const ProcessOptions& options);
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  // Nothing if it is still running after that time.
  std::optional<ProcessEnd> wait_for(std::chrono::milliseconds time);

  // Asks it and its descendants to end, and kills them if it does not.
  ProcessEnd stop();

 private:
  pid_t id_ = 0;
  std::optional<ProcessEnd> end_;
};

}  // namespace tilecast::launch
