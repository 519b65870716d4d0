# Adds the runtime as a game does, and builds the tests' programs under the sanitizers.
cmake_minimum_required(VERSION 3.16)
project(actionline_tests LANGUAGES CXX)

option(FUZZ "Also build the fuzzer, which needs Clang" OFF)

set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
# Checks that are calls, and not inline, halve the time that the build takes.
add_compile_options(${sanitizers} -g1
  "$<$<CXX_COMPILER_ID:GNU>:--param=asan-instrumentation-with-call-threshold=0>")
add_compile_definitions(_GLIBCXX_ASSERTIONS)
add_link_options(${sanitizers})
if(FUZZ)
  add_compile_options(-O1 -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp)
endif()

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}")
set(ACTIONLINE_TOOLS ON)
set(ACTIONLINE_STRICT ON)
add_subdirectory(../../core/cpp actionline)

add_executable(driver driver.cpp ../../core/cpp/tools/json_text.cpp)
set_target_properties(driver PROPERTIES UNITY_BUILD ON)
target_link_libraries(driver PRIVATE actionline::actionline)

# The program that the manual opens with.
set(manual "${CMAKE_CURRENT_SOURCE_DIR}/../../docs/cpp.md")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${manual}")
file(READ "${manual}" page)
string(REGEX MATCH "```cpp([^`]*)```" block "${page}")
file(GENERATE OUTPUT example.cpp CONTENT "${CMAKE_MATCH_1}")
add_executable(example "${CMAKE_BINARY_DIR}/example.cpp")
target_link_libraries(example PRIVATE actionline::actionline)

# One translation unit with the scene code, so that the headers are read once.
get_target_property(scene_sources actionline-scene SOURCES)
add_executable(scene ${scene_sources} scene.cpp)
set_target_properties(scene PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(scene PRIVATE actionline::actionline)

if(FUZZ)
  add_executable(fuzz fuzz.cpp)
  target_link_libraries(fuzz PRIVATE actionline::actionline)
  target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
endif()
