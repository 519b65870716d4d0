# The adapter for cocos2d-x 4 or Axmol 2. ACTIONLINE_ENGINE is the engine's target.
option(ACTIONLINE_AUDIO "Play sounds with the engine's AudioEngine" ON)
option(ACTIONLINE_COCOS_EXAMPLES "Build the example game and the benchmark, for a desktop" OFF)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(actionline-cocos STATIC ${sources})
add_library(actionline::cocos ALIAS actionline-cocos)
set_target_properties(actionline-cocos PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 POSITION_INDEPENDENT_CODE ON)
target_link_libraries(actionline-cocos PUBLIC actionline-scene ${ACTIONLINE_ENGINE})
target_compile_definitions(actionline-cocos PRIVATE ACTIONLINE_AUDIO=$<BOOL:${ACTIONLINE_AUDIO}>)
if(MSVC)
  target_compile_options(actionline-cocos PRIVATE /utf-8 /bigobj)
else()
  target_compile_options(actionline-cocos PRIVATE -fno-fast-math)
endif()

# Axmol compiles shaders with the game.
if(COMMAND ax_target_compile_shaders)
  file(GLOB shaders shaders/*)
  ax_target_compile_shaders(actionline-cocos FILES ${shaders} CUSTOM)
endif()

if(ACTIONLINE_COCOS_EXAMPLES)
  add_subdirectory(examples)
endif()
