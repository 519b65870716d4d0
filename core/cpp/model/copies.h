#pragma once

#include "pose.h"
#include "project.h"
#include "span.h"

namespace actionline {

/// The pose of a living copy that an Emit has made.
struct CopyPose {
  Pose pose;
  /// Its place among that Emit's copies, from 0.
  double index = 0;
  /// Seconds since its birth.
  double age = 0;
  /// The node that it is a copy of.
  const SceneNode* original = nullptr;
  /// Where the template has children: the poses of the copy's, at any depth, with their ids.
  std::vector<std::pair<std::string, Pose>> children;
};

// A copy's cells before its pose.
constexpr int COPY_INDEX = -1;
constexpr int COPY_AGE = -2;
/// Where the pose of the copy that emitted it begins, in the cells of the batch `outer`.
constexpr int COPY_OWNER = -3;

/// The living copies of one template on one node, as numbers, for drawing many without allocating.
struct CopyBatch {
  /// What they are emitted from. With an `outer`, that is a node of its template.
  const Actor* node = nullptr;
  /// They are in the space of that node's parent, and not in its own.
  bool isWorld = true;
  /// The batch whose copies emit these.
  const CopyBatch* outer = nullptr;
  /// The template, and then all that is inside it.
  std::vector<const Actor*> actors;
  /// For each of `actors`: a bit for each property that differs between copies or changes.
  std::vector<uint32_t> driven;
  /// The Tweens' numbers, which follow the other properties of a pose from CUSTOM on.
  Names customs;
  /// The cells of one pose. A copy has one for each of `actors`, one after another.
  size_t width = 0;
  /// Where each living copy's first pose begins in `cells`, oldest first.
  std::vector<size_t> offsets;
  /// Levels are not clamped, a flag is 0 or 1, and a frame or a text is an index into `strings`.
  std::vector<double> cells;
  Strings strings;
};

/// Outer ones before inner ones.
using CopyBatches = Span<const CopyBatch*>;

/// The living copies that a node has emitted, oldest first.
std::vector<CopyPose> copiesOn(CopyBatches batches, std::string_view id);

/// The nodes that some Emit makes copies of. They are not drawn themselves. It walks every clip.
std::set<const SceneNode*> templatesOf(const Project& project);

}  // namespace actionline
