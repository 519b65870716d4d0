cmake_minimum_required(VERSION 3.16)
project(actionline LANGUAGES CXX)

option(ACTIONLINE_TOOLS "Build actionline-sample" OFF)
option(ACTIONLINE_STRICT "Make warnings errors, and build without exceptions or RTTI" OFF)

# The engine's own copy comes before the system's. cocos2d-x calls its folder json.
find_path(ACTIONLINE_RAPIDJSON
  NAMES rapidjson/reader.h json/memorystream.h
  PATHS "${COCOS2DX_ROOT_PATH}/external" "${_AX_ROOT}/3rdparty" "${_AX_ROOT}/3rdparty/rapidjson/include"
        "${_AX_ROOT}/thirdparty"
  NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH
  DOC "The folder that holds RapidJSON's folder of headers")
find_path(ACTIONLINE_RAPIDJSON rapidjson/reader.h)
if(NOT ACTIONLINE_RAPIDJSON)
  message(FATAL_ERROR "Actionline needs RapidJSON. Add it after cocos2d-x or Axmol, install RapidJSON, "
                      "or set ACTIONLINE_RAPIDJSON to the folder that holds rapidjson/reader.h.")
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS math/*.cpp model/*.cpp actions/*.cpp format/*.cpp compile/*.cpp play/*.cpp)
add_library(actionline STATIC ${sources})
add_library(actionline::actionline ALIAS actionline)
target_compile_features(actionline PUBLIC cxx_std_17)
target_include_directories(actionline PUBLIC include)
target_include_directories(actionline SYSTEM PRIVATE "${ACTIONLINE_RAPIDJSON}")
if(NOT EXISTS "${ACTIONLINE_RAPIDJSON}/rapidjson/reader.h")
  target_compile_definitions(actionline PRIVATE ACTIONLINE_COCOS_JSON)
endif()
# One translation unit builds several times as fast, and lets the compiler inline along a frame's path.
set_target_properties(actionline PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 POSITION_INDEPENDENT_CODE ON)

if(MSVC)
  target_compile_options(actionline PRIVATE /utf-8 /bigobj /fp:precise)
else()
  # Fused or reordered arithmetic would change the random numbers, and fast math has no infinity.
  target_compile_options(actionline PRIVATE -fno-fast-math -ffp-contract=off)
  if(ACTIONLINE_STRICT)
    target_compile_options(actionline PUBLIC -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror -fno-exceptions -fno-rtti)
  endif()
endif()

add_subdirectory(scene)
foreach(engine cocos2d axmol)
  if(TARGET ${engine} AND NOT DEFINED ACTIONLINE_ENGINE)
    set(ACTIONLINE_ENGINE ${engine})
  endif()
endforeach()
if(ACTIONLINE_ENGINE)
  add_subdirectory(engines/cocos)
endif()

if(ACTIONLINE_TOOLS)
  file(GLOB tool_sources CONFIGURE_DEPENDS tools/*.cpp)
  add_executable(actionline-sample ${tool_sources})
  set_target_properties(actionline-sample PROPERTIES UNITY_BUILD ON)
  target_link_libraries(actionline-sample PRIVATE actionline)
endif()
