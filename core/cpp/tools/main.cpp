// `actionline sample`, on the C++ runtime.
#include <cerrno>
#include <cstdio>
#include <cstring>

#include "samples.h"

namespace actionline::sample {
namespace {

/// As much as the editor and the command line read.
constexpr size_t MOST_PROJECT_BYTES = 540'000'000;

std::string causeOf(int code) {
  switch (code) {
    case ENOENT: return "there is no such file";
    case EACCES:
    case EPERM: return "permission is denied";
    case EISDIR: return "it is a folder";
    case ENOTDIR: return "a part of its path is not a folder";
    default: return std::strerror(code);
  }
}

/// "-" is standard input. It reads a piece at a time, since a pipe has no size to check first.
Result<std::string> readInput(const std::string& path) {
  std::FILE* file = path == "-" ? stdin : std::fopen(path.c_str(), "rb");
  if (!file) return refusal(causeOf(errno));
  std::string bytes;
  char piece[1 << 16];
  while (bytes.size() <= MOST_PROJECT_BYTES && !std::feof(file) && !std::ferror(file))
    bytes.append(piece, std::fread(piece, 1, sizeof piece, file));
  const int code = std::ferror(file) ? errno : 0;
  std::fclose(file);
  if (code) return refusal(causeOf(code));
  if (bytes.size() > MOST_PROJECT_BYTES) return refusal("it is past the limit of 540 MB");
  return bytes;
}

/// A fault for people: the cause first, and the JSON path last.
std::string describeFault(const Error& error) {
  const auto& [path, reason] = error;
  if (path.empty() || path == "$") return reason;
  // "must be a number" needs its subject: the field, or the list that the item is in.
  std::string owner = path;
  while (owner.back() == ']' && owner.rfind('[') != owner.npos) owner.erase(owner.rfind('['));
  const size_t dot = owner.rfind('.');
  const std::string field = dot == owner.npos ? "" : '"' + owner.substr(dot + 1) + '"';
  const std::string subject = field.empty() ? "a value" : owner.size() < path.size() ? "an item of " + field : field;
  for (const char* verb : {"must ", "is ", "has ", "plays ", "expands "})
    if (reason.rfind(verb, 0) == 0) return subject + " " + reason + " (at " + path + ")";
  return reason + " (at " + path + ")";
}

void complain(const std::string& line) { std::fprintf(stderr, "%s\n", printable(line).c_str()); }

Result<std::string> run(const Flags& flags) {
  if (flags.has("--help")) return Flags::help();
  if (flags.files.size() != 1) return wrongCall(refusal("sample takes one file"));
  const auto times = timesIn(flags);
  if (!times) return wrongCall(times);
  const auto screen = screenIn(flags);
  if (!screen) return wrongCall(screen);

  const auto bytes = readInput(flags.files[0]);
  if (!bytes) return bytes.error();
  const auto project = openProject(bytes.value());
  if (!project) return project.error();
  const auto source = Source::open(project.value(), flags, screen.value());
  if (!source) return source.error();
  const auto samples = samplesOf(*project.value(), *source.value(), times.value(), flags.all("--node"));
  if (!samples) return samples.error();
  for (const std::string& warning : source.value()->warnings) complain(flags.files[0] + ": warning: " + warning);
  return flags.has("--json") ? asJson(samples.value()) : asLines(samples.value());
}

/// The exit status is 1 for a fault in a file, and 2 for a wrong call.
int runProgram(const std::vector<std::string>& args) {
  const Result<Flags> flags = Flags::parse(args);
  const Result<std::string> output = flags ? run(flags.value()) : wrongCall(flags);
  if (!output && output.error().path == WRONG_CALL) {
    complain("actionline-sample: " + output.error().reason);
    complain("See \"actionline-sample --help\".");
    return 2;
  }
  if (!output) {
    complain("actionline-sample: " + flags.value().files[0] + ": " + describeFault(output.error()));
    return 1;
  }
  const std::string& text = output.value();
  if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && !std::fflush(stdout)) return 0;
  complain("actionline-sample: could not write the output: " + causeOf(errno));
  return 1;
}

}  // namespace
}  // namespace actionline::sample

int main(int count, char** args) { return actionline::sample::runProgram({args + 1, args + count}); }
