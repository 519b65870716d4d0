// The flags of `actionline-sample`. An error here is a wrong way to call the program.
#pragma once

#include <actionline/actionline.h>

namespace actionline::sample {

class Flags {
 public:
  static Result<Flags> parse(const std::vector<std::string>& args);
  static std::string help();

  bool has(std::string_view name) const { return values_.count(name); }
  std::vector<std::string> all(std::string_view name) const;
  std::string one(std::string_view name, std::string_view otherwise = {}) const;

  std::vector<std::string> files;

 private:
  std::map<std::string_view, std::vector<std::string>> values_;
};

/// One call of an animator, at a time in seconds.
struct TimedInput {
  enum class Call { Send, Set, Play, Queue, Clear };

  double time;
  Call call;
  /// The signal, the parameter, the clip or the layer.
  std::string name;
  ParamValue value{};
  LayerOptions options{};
  bool isFromTake = false;
};

Result<double> numberIn(std::string_view text, std::string_view what);
Result<std::vector<double>> timesIn(const Flags& flags);
Result<std::optional<Screen>> screenIn(const Flags& flags);
/// A value is a number where the parameter's default is one.
Result<Params> paramsIn(const Flags& flags, const Params& defaults);
/// Of those at one time, the parameters come first, so that a signal's conditions see them.
Result<std::vector<TimedInput>> inputsIn(const Flags& flags, const Params& defaults);

}  // namespace actionline::sample
