#include "tests/fuzz/records.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  docsim::FuzzRecords({reinterpret_cast<const char*>(data), size}, docsim::Format::kJson,
                      docsim::Format::kJsonl);
  return 0;
}
