#include "system/process.h"

#include <cerrno>

namespace docsim {

const char* ProgramName() { return program_invocation_short_name; }

}  // namespace docsim
