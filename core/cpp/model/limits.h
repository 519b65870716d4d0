#pragma once

#include <cstddef>

/// docs/format.md states these. Past any of them the runtime refuses instead of hanging.
namespace actionline::limits {

constexpr size_t FILE_CHARACTERS = 100'000'000;
constexpr size_t NESTING = 256;
/// Objects and lists in a file.
constexpr size_t PARTS = 1'000'000;
/// Actions that Clip and Stagger add by expanding.
constexpr size_t EXPANSION = 250'000;
constexpr size_t EVENTS_PER_STEP = 1'000'000;
/// Starts and ends that one call may work through, on all the properties where actions overlap.
constexpr size_t OVERLAP_STEPS = 500'000;
/// Copies that the Emits of one player or animator have alive. One of a group counts for each of its nodes.
constexpr size_t COPIES = 100'000;
/// The size of any number in an action, and of a time.
constexpr double MAGNITUDE = 1e15;

}  // namespace actionline::limits
