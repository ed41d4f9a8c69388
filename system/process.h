#ifndef DOCSIM_SYSTEM_PROCESS_H_
#define DOCSIM_SYSTEM_PROCESS_H_

namespace docsim {

// The name that this process was started by, without its folder.
const char* ProgramName();

}  // namespace docsim

#endif  // DOCSIM_SYSTEM_PROCESS_H_
