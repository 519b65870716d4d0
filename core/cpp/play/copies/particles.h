#pragma once

#include "emit_run.h"

namespace actionline {

/// The Emits of one play of a clip.
struct Emitting {
  std::deque<EmitRun> runs;
  /// When the clip began, in its host's time.
  double start = 0;
  /// The length of a lap, or 0 if it does not go round.
  double period = 0;
  double length = 0;
  /// The lap that it has stayed in since it was left.
  std::optional<double> leftIn;

  /// Nothing is born after so many seconds of it. Its living copies go on.
  void leave(double elapsed);
};

/// All the copies of one player or animator. A frame only makes and ends them: their poses are worked out when they
/// are read.
class Particles final : RunHost {
 public:
  Particles(ParticlesHost& host, Budget& shared) : RunHost(shared), host_(host) {}

  std::shared_ptr<Emitting> begin(const CompiledClipPtr& clip, double start, double period);
  /// Ends a play's copies at once.
  void drop(const Emitting* play);
  void dropAll();
  bool isIdle() const { return plays_.empty(); }

  /// Brings the births and the ends of copies to a time of the host's.
  Result<> update(double time);
  /// For a host whose time only goes forward: forgets the plays that will have no more copies.
  void dropEnded(double time);
  Result<CopyBatches> read();

  /// The host's time at which the lap began whose copies are being born.
  double lapStart = 0;

 private:
  Batch& batchFor(const Emitter& emitter, const Batch* outer) override;

  ParticlesHost& host_;
  std::deque<Batch> batches_;
  std::vector<const CopyBatch*> listed_;
  std::vector<std::shared_ptr<Emitting>> plays_;
  bool isShown_ = true;
};

}  // namespace actionline
