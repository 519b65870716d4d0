# How nodes look, with no engine: this folder, and the files of engines/ that all adapters share.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
file(GLOB shared CONFIGURE_DEPENDS ../engines/*.cpp)
add_library(actionline-scene STATIC EXCLUDE_FROM_ALL ${sources} ${shared})
set_target_properties(actionline-scene PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 POSITION_INDEPENDENT_CODE ON)
target_link_libraries(actionline-scene PUBLIC actionline)
if(MSVC)
  target_compile_options(actionline-scene PRIVATE /utf-8 /bigobj)
else()
  # Fast math has no infinity.
  target_compile_options(actionline-scene PRIVATE -fno-fast-math)
endif()
