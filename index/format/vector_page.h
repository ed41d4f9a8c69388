#ifndef DOCSIM_INDEX_FORMAT_VECTOR_PAGE_H_
#define DOCSIM_INDEX_FORMAT_VECTOR_PAGE_H_

#include "absl/status/statusor.h"
#include "index/text/term_vector.h"
#include "proto/index.pb.h"

namespace docsim {

// The vectors from `begin` up to `end`.
void EncodeVectors(const Vectors& vectors, size_t begin, size_t end, proto::VectorPage& page);

absl::StatusOr<Vectors> DecodeVectors(proto::VectorPage page);

}  // namespace docsim

#endif  // DOCSIM_INDEX_FORMAT_VECTOR_PAGE_H_
