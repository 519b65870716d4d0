#pragma once

#include "../model/project.h"
#include "check.h"

namespace actionline {

inline constexpr std::string_view START_POSES[] = {"rest", "current"};

/// How a state, or a take's `play`, plays its clip.
namespace field {
inline constexpr Field PLAY_LOOP = boolean("loop").optional();
inline constexpr Field PLAY_PARAMS = of("params", FieldKind::Params).optional();
inline constexpr Field PLAY_FROM = choice("from", START_POSES).optional();
inline constexpr Field MIX = size("mix").optional();
}  // namespace field

/// The shape of `machines`.
bool checkMachineFields(Checker& checker, const Json& machines);

/// Reads a machine of the right shape and checks what it names, once the clips are known to be sound.
Machine readMachine(const Project& project, const Json& written, Faults& faults);

}  // namespace actionline
