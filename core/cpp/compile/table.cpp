#include "table.h"

#include <algorithm>

namespace actionline {

void writeMotion(double* leaf, const Motion& motion) {
  leaf[cell::GAIN] = motion.gain;
  leaf[cell::SHIFT] = motion.shift;
  std::copy(motion.numbers.begin(), motion.numbers.end(), leaf + cell::NUMBERS);
}

void compose(double* table, int address) {
  double* entry = table + address;
  double gain = 1;
  double shift = 0;
  for (int index = 0; index < asInt(entry[cell::COUNT]); index++) {
    const double* child = table + childOf(entry, index);
    const double lapGain = child[cell::GAIN];
    const double laps = lapsOf(child);
    childCells(entry, index)[cell::FROM_GAIN] = gain;
    childCells(entry, index)[cell::FROM_SHIFT] = shift;
    // Nothing starts from the end of an endless loop, so any finite numbers will do for it.
    const bool isLoop = laps > 1 && laps < ENDLESS;
    const double power = isLoop ? bounded(std::pow(lapGain, laps)) : lapGain;
    const double shifts = !isLoop ? 1 : lapGain == 1 ? laps : (1 - power) / (1 - lapGain);
    gain = bounded(gain * power);
    shift = bounded(power * shift + bounded(shifts) * child[cell::SHIFT]);
  }
  entry[cell::GAIN] = gain;
  entry[cell::SHIFT] = shift;
}

}  // namespace actionline
