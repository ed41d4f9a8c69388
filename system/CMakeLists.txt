file(GLOB sources CONFIGURE_DEPENDS *.cc)
target_sources(docsim_core PRIVATE ${sources})
