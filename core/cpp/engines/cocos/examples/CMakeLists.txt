foreach(name game benchmark)
  add_executable(actionline-${name} ${name}.cpp)
  target_link_libraries(actionline-${name} PRIVATE actionline::cocos)
endforeach()
