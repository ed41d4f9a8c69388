#include "index/input/input_buffer.h"

#include <algorithm>
#include <cstring>
#include <new>

#include "absl/strings/str_cat.h"
#include "docsim/document.h"

namespace docsim {
namespace {

constexpr size_t kReadBytes = 64 << 10;

}  // namespace

void InputBuffer::MakeRoom() {
  if (begin_ > 0 && (begin_ >= end_ - begin_ || capacity_ > kMaxDocumentBytes)) {
    std::memmove(bytes_.get(), bytes_.get() + begin_, end_ - begin_);
    end_ -= begin_;
    begin_ = 0;
  }
  if (end_ + kReadBytes <= capacity_) return;
  // realloc moves a large block by remapping it, without a second copy in memory.
  capacity_ = std::max(end_ + kReadBytes, std::min(2 * capacity_, kMaxDocumentBytes + kReadBytes));
  char* old = bytes_.release();
  char* larger = static_cast<char*>(std::realloc(old, capacity_ + kPadding));
  bytes_.reset(larger != nullptr ? larger : old);
  if (larger == nullptr) throw std::bad_alloc();
}

bool InputBuffer::Fill() {
  if (ended_) return false;
  if (end_ - begin_ > kMaxDocumentBytes) {
    status_ = absl::OutOfRangeError(
        absl::StrCat("this is longer than the limit of ", kMaxDocumentBytes >> 20,
                     " MiB for one document. Split it, or look for a quote that is never closed."));
    ended_ = true;
    return false;
  }
  MakeRoom();
  const absl::StatusOr<size_t> size = source_->Read(bytes_.get() + end_, kReadBytes);
  status_ = size.status();
  ended_ = size.value_or(0) == 0;
  end_ += size.value_or(0);
  std::memset(bytes_.get() + end_, 0, kPadding);
  return !ended_;
}

bool InputBuffer::HasAt(size_t offset, std::string_view bytes) {
  return std::all_of(bytes.begin(), bytes.end(),
                     [&](unsigned char byte) { return At(offset++) == byte; });
}

size_t InputBuffer::Find(size_t from, const char* set) {
  for (int byte = At(from); byte >= 0; byte = At(from)) {
    from += byte == 0 ? 1 : std::strcspn(&view()[from], set);
    if (from < view().size() && view()[from] != 0 && byte != 0) return from;
  }
  return view().size();
}

size_t InputBuffer::FindNot(size_t from, std::string_view set) {
  while (At(from) >= 0 && set.contains(view()[from])) ++from;
  return from;
}

void InputBuffer::Consume(size_t size) {
  if (size == 0) return;
  const std::string_view gone = view().substr(0, size);
  for (size_t at = 0; (at = gone.find('\r', at)) != std::string_view::npos; ++at) ++line_;
  for (size_t at = 0; (at = gone.find('\n', at)) != std::string_view::npos; ++at) {
    if (!(at == 0 ? after_cr_ : gone[at - 1] == '\r')) ++line_;
  }
  after_cr_ = gone.back() == '\r';
  Drop(size);
}

void InputBuffer::ConsumeWhile(std::string_view set) {
  do {
    Consume(std::min(view().find_first_not_of(set), view().size()));
  } while (view().empty() && Fill());
}

std::string WithLfLineEnds(std::string_view text) {
  std::string out;
  out.reserve(text.size());
  for (size_t cr = 0; (cr = text.find('\r')) != std::string_view::npos;) {
    out += text.substr(0, cr);
    text.remove_prefix(cr + 1);
    if (!text.starts_with('\n')) out += '\n';
  }
  out += text;
  return out;
}

}  // namespace docsim
