#ifndef DOCSIM_INDEX_INPUT_UNPACK_H_
#define DOCSIM_INDEX_INPUT_UNPACK_H_

#include <memory>

#include "index/input/input_buffer.h"

namespace docsim {

// Whether `input` starts as gzip, xz or zstd data does.
bool IsPacked(InputBuffer& input);

// What `packed`, for which IsPacked holds, expands to. Reading fails with FailedPrecondition if it
// is damaged, cut off, or expands beyond all reason.
std::unique_ptr<Source> Unpack(InputBuffer packed);

}  // namespace docsim

#endif  // DOCSIM_INDEX_INPUT_UNPACK_H_
