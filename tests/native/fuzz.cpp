#include "exercise.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  exercise({reinterpret_cast<const char*>(bytes), size});
  return 0;
}
