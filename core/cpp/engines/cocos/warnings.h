#pragma once

#include <set>

#include "../../model/result.h"
#include "backend.h"

namespace actionline::cocos {

/// Says what one export cannot do.
class Warnings {
 public:
  /// Without a handler, they go to the engine's log.
  Warnings(std::string file, std::function<void(const std::string&)> handler)
      : file_(std::move(file)), handler_(std::move(handler)) {}

  void once(const std::string& message) {
    if (!said_.insert(message).second) return;
    if (handler_)
      handler_(file_ + ": " + message);
    else
      logLine("Actionline: " + file_ + ": " + message);
  }

  /// For a result that is of no more use.
  bool passes(const Result<>& result) {
    if (!result) once(result.error().message());
    return !!result;
  }

  /// For the errors of calls too, since a game may not look at a result.
  template <class Value>
  Result<Value> noting(Result<Value> result) {
    passes(result);
    return result;
  }

 private:
  std::string file_;
  std::function<void(const std::string&)> handler_;
  std::set<std::string> said_;
};

}  // namespace actionline::cocos
