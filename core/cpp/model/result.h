#pragma once

#include <memory>
#include <string>
#include <utility>

namespace actionline {

struct Error {
  /// Where in the file the fault is, such as `$.clips[0].tracks[2].action.duration`. Empty for a wrong call, and for
  /// a limit that is met during play.
  std::string path;
  std::string reason;

  std::string message() const { return path.empty() ? reason : path + ": " + reason; }
};

template <class Value = void>
class Result;

/// True if the call worked. Otherwise `error()` says why it did not.
template <>
class Result<void> {
 public:
  Result() = default;
  Result(Error error) : error_(std::make_shared<const Error>(std::move(error))) {}

  explicit operator bool() const { return !error_; }
  /// Only if it is false.
  const Error& error() const { return *error_; }

 private:
  std::shared_ptr<const Error> error_;
};

/// A value, or else an error and an empty value.
template <class Value>
class Result : public Result<void> {
 public:
  Result(Value value) : value_(std::move(value)) {}
  Result(Error error) : Result<void>(std::move(error)) {}

  const Value& value() const& { return value_; }
  Value& value() & { return value_; }
  Value value() && { return std::move(value_); }

 private:
  Value value_{};
};

/// For a wrong name or argument in a call, as opposed to a fault in a file.
inline Error refusal(std::string reason) { return {"", std::move(reason)}; }

}  // namespace actionline
