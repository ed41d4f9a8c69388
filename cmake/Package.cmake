set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The docsim authors")
set(CPACK_PACKAGE_DESCRIPTION
    "docsim keeps documents in a folder and finds those most like a document or\n"
    "a text. This package holds the command, the C++ library and its headers.")
string(JOIN "" CPACK_PACKAGE_DESCRIPTION ${CPACK_PACKAGE_DESCRIPTION})
set(CPACK_STRIP_FILES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION text)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)  # Depends, from what the binaries load
set(CPACK_DEBIAN_PACKAGE_DEPENDS libabsl-dev)  # the headers include Abseil's
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
include(CPack)
